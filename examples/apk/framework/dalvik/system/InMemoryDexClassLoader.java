package dalvik.system;

/** For the compiler only: the APK has no such class. */
public class InMemoryDexClassLoader extends ClassLoader {
    public InMemoryDexClassLoader(java.nio.ByteBuffer dex, ClassLoader parent) {}
}
