package dalvik.run;

/** The one switch between OpenJDK's answers and a device's. It never changes while a VM runs. */
public final class Android {
    public static final boolean ENABLED = isEnabled();

    private Android() {}

    private static native boolean isEnabled();
}
