package android.os;

/** Clocks that only go forward. */
public final class SystemClock {
    private static final long NANOS_PER_MILLI = 1_000_000;

    private SystemClock() {}

    public static long uptimeMillis() {
        return elapsedRealtime();
    }

    public static long elapsedRealtime() {
        return elapsedRealtimeNanos() / NANOS_PER_MILLI;
    }

    public static long elapsedRealtimeNanos() {
        return System.nanoTime();
    }

    public static long currentThreadTimeMillis() {
        return Debug.threadCpuTimeNanos() / NANOS_PER_MILLI;
    }

    /** Sleeps through any interrupt, and leaves it pending. */
    public static void sleep(long milliseconds) {
        boolean interrupted = false;
        long start = uptimeMillis();
        long left = milliseconds;
        do {
            try {
                Thread.sleep(left);
            } catch (InterruptedException kept) {
                interrupted = true;
            }
            left = milliseconds - (uptimeMillis() - start);
        } while (left > 0);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
