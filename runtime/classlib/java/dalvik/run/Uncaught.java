package dalvik.run;

public final class Uncaught {
    private Uncaught() {}

    /** Prints what no handler wants. The command line replaces this, to restore names and to add advice. */
    public static void print(Throwable exception) {
        exception.printStackTrace(System.err);
    }
}
