package dalvik.run;

/**
 * Keeps a program in the sandbox away from the library's internals, where it could reach raw memory. The natives
 * deny everything else themselves.
 */
public final class Sandbox {
    public static final boolean ENABLED = isEnabled();

    private Sandbox() {}

    /** Whether {@code caller} is confined, and {@code target} belongs to the library. */
    public static boolean guards(Class<?> target, Class<?> caller) {
        return ENABLED && target.getClassLoader() == null && (caller == null || caller.getClassLoader() != null);
    }

    public static SecurityException denial(Object what) {
        return new SecurityException("the sandbox denies access to " + what);
    }

    /** Throws if the class is one that the library does not mean for programs. */
    public static native void requireOffered(Class<?> target);

    private static native boolean isEnabled();
}
