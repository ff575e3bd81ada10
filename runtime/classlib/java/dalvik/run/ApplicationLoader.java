package dalvik.run;

/**
 * The loader of the program. The VM finds the program's classes without running Java, so the loader's
 * constructor, which initializes some thirty classes, waits until Java code first asks for the object.
 */
public final class ApplicationLoader {
    private static final ClassLoader INSTANCE = unconstructed();

    static {
        construct(INSTANCE, LibraryLoader.INSTANCE);
    }

    private ApplicationLoader() {}

    public static ClassLoader get() {
        return INSTANCE;
    }

    private static native ClassLoader unconstructed();

    /** Runs the constructor of {@code PathClassLoader} on an object that the VM allocated. */
    private static native void construct(ClassLoader loader, ClassLoader parent);
}
