package java.lang;

import dalvik.run.Define;
import dalvik.run.NativeEngines;

class Runtime_ {
    void load0(Class<?> caller, String path) {
        loadLibrary0(caller, path);
    }

    /** The natives of the library's own classes are built into the VM, and no others can be loaded. */
    void loadLibrary0(Class<?> caller, String name) {
        if (caller == null || caller.getClassLoader0() != null) {
            refuseLibrary(name);
        }
        NativeEngines.requireBuiltIn(name);
    }

    @Define
    private static native void refuseLibrary(String name);
}
