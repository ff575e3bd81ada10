package dalvik.run;

/** What the VM was started with. */
public final class Startup {
    private Startup() {}

    /** A system property as it was at the start, or null. */
    public static native String property(String key);

    /** Those properties, each key followed by its value. */
    public static native String[] properties();

    /** The keys of those that the user or the host gave. */
    public static native String[] chosenKeys();
}
