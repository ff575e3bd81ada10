package dalvik.run;

/** The system class loader: the application's, unless the property {@code java.system.class.loader} names another. */
public final class SystemLoader {
    private static volatile ClassLoader named;
    private static volatile boolean isBeingMade;

    private SystemLoader() {}

    public static ClassLoader get() {
        if (isBeingMade) {
            throw new IllegalStateException("getSystemClassLoader cannot be called while the system class loader is made");
        }
        return named != null ? named : ApplicationLoader.get();
    }

    /** The VM calls this before the program starts. */
    private static ClassLoader install(String className) {
        ClassLoader parent = ApplicationLoader.get();
        isBeingMade = true;
        try {
            Class<? extends ClassLoader> type = Class.forName(className, false, parent).asSubclass(ClassLoader.class);
            named = type.getDeclaredConstructor(ClassLoader.class).newInstance(parent);
        } catch (ReflectiveOperationException | ClassCastException failure) {
            throw new Error("cannot make the loader that java.system.class.loader names, " + className, failure);
        } finally {
            isBeingMade = false;
        }
        Thread.currentThread().setContextClassLoader(named);
        return named;
    }
}
