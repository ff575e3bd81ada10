package java.lang;

class Shutdown_ {
    /** With no hooks to run, a signal's default action does as well as a handler: so the first hook installs it. */
    static void add(int slot, boolean evenIfShuttingDown, Runnable hook) {
        original$add(slot, evenIfShuttingDown, hook);
        Terminator.setup();
    }

    private static native void original$add(int slot, boolean evenIfShuttingDown, Runnable hook);
}
