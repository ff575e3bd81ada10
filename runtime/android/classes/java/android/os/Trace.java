package android.os;

/** Tracing is off, as it is on a phone unless a developer is recording. So nothing is kept. */
public final class Trace {
    private Trace() {}

    public static boolean isEnabled() {
        return false;
    }

    public static boolean isTagEnabled(long tag) {
        return false;
    }

    public static void beginSection(String name) {}

    public static void endSection() {}

    public static void beginAsyncSection(String name, int cookie) {}

    public static void endAsyncSection(String name, int cookie) {}

    public static void setCounter(String name, long value) {}
}
