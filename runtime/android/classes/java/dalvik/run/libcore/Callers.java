package dalvik.run.libcore;

/** A few of a device's answers would break OpenJDK's own classes, and so are given only to programs. */
public final class Callers {
    private Callers() {}

    /** A null caller is a thread of native code. */
    public static boolean isProgram(Class<?> caller) {
        return caller == null || ((Class_) (Object) caller).classLoader != null;
    }
}
