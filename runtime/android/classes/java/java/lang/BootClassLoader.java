package java.lang;

/**
 * What a program is told has loaded the library, in Android mode. The library itself goes on seeing null there, which
 * its checks of trust rely on. So this loader has no rights of its own, and only delegates.
 */
public final class BootClassLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private static final BootClassLoader INSTANCE = new BootClassLoader();

    private BootClassLoader() {
        super(null);
    }

    public static ClassLoader getInstance() {
        return INSTANCE;
    }
}
