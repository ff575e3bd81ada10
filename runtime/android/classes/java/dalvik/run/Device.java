package dalvik.run;

/** The device profile: Android's system properties, and what else an app can learn of its phone. */
public final class Device {
    private Device() {}

    /** Null if the profile has none of that name. */
    public static native String property(String name);

    public static native String[] propertyNames();
}
