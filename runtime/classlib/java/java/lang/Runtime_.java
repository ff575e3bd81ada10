package java.lang;

import dalvik.run.NativeEngines;
import dalvik.run.NativeLibraries;

class Runtime_ {
    void load0(Class<?> caller, String path) {
        ClassLoader loader = loaderToLink(caller, path);
        if (loader != null) {
            NativeLibraries.load(caller, loader, path);
        }
    }

    void loadLibrary0(Class<?> caller, String name) {
        ClassLoader loader = loaderToLink(caller, name);
        if (loader != null) {
            NativeLibraries.loadLibrary(caller, loader, name, loader.findLibrary(name));
        }
    }

    /** Null for the library's own classes, whose natives are built into the VM. */
    @SuppressWarnings("removal")
    private static ClassLoader loaderToLink(Class<?> caller, String library) {
        SecurityManager manager = System.getSecurityManager();
        if (manager != null) {
            manager.checkLink(library);
        }
        ClassLoader loader = caller == null ? ClassLoader.getSystemClassLoader() : caller.getClassLoader();
        if (loader == null) {
            NativeEngines.requireBuiltIn(library);
        }
        return loader;
    }
}
