package jdk.internal.loader;

import dalvik.run.ApplicationLoader;
import dalvik.run.LibraryLoader;
import jdk.internal.access.JavaLangAccess;

/** None of the JDK's built-in loaders is made. */
class ClassLoaders_ {
    private static JavaLangAccess JLA;

    static {
        JLA = null;
    }

    public static ClassLoader platformClassLoader() {
        return LibraryLoader.INSTANCE;
    }

    public static ClassLoader appClassLoader() {
        return ApplicationLoader.get();
    }
}
