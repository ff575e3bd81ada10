package dalvik.system;

/** Loads classes from a list of files, separated by colons. As on Android, the optimized directory is ignored. */
public class DexClassLoader extends BaseDexClassLoader {
    public DexClassLoader(String dexPath, String optimizedDirectory, String librarySearchPath, ClassLoader parent) {
        super(dexPath, null, librarySearchPath, parent);
    }
}
