package android.net;

/** The tags of threads. No traffic is counted. */
public class TrafficStats {
    public static final int UNSUPPORTED = -1;

    private static final ThreadLocal<Integer> TAG = ThreadLocal.withInitial(() -> -1);

    public static int getThreadStatsTag() {
        return TAG.get();
    }

    public static void setThreadStatsTag(int tag) {
        TAG.set(tag);
    }

    public static int getAndSetThreadStatsTag(int tag) {
        int old = TAG.get();
        TAG.set(tag);
        return old;
    }

    public static void clearThreadStatsTag() {
        TAG.remove();
    }
}
