package dalvik.run;

/** The platform class loader. The whole library is in the boot loader, so this one only delegates. */
public final class LibraryLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    public static final ClassLoader INSTANCE = Android.ENABLED ? BootClassLoader.getInstance() : new LibraryLoader();

    private LibraryLoader() {
        super("platform", null);
    }
}
