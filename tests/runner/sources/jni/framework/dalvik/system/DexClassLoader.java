package dalvik.system;

/** What the tests are compiled against. They run with the VM's own. */
public class DexClassLoader extends ClassLoader {
    public DexClassLoader(String dexPath, String optimizedDirectory, String librarySearchPath, ClassLoader parent) {}
}
