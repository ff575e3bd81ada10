package android.os;

import dalvik.run.Machine;

public final class Debug {
    private Debug() {}

    /** None can attach to this VM. */
    public static boolean isDebuggerConnected() {
        return false;
    }

    public static boolean waitingForDebugger() {
        return false;
    }

    /** As in an app that is not debuggable, it returns at once. */
    public static void waitForDebugger() {}

    public static long threadCpuTimeNanos() {
        return Machine.threadCpuTime();
    }
}
