package dalvik.run.libcore;

/** The release that the app was built for. Android keeps some old behaviours for apps that predate a change. */
public final class TargetSdk {
    private static final int LEVEL = 34;

    private TargetSdk() {}

    public static boolean isBelow(int level) {
        return LEVEL < level;
    }
}
