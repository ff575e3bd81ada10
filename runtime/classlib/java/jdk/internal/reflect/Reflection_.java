package jdk.internal.reflect;

import dalvik.run.Define;
import dalvik.run.Sandbox;
import java.lang.reflect.Method;

class Reflection_ {
    /** No module hides anything, but the sandbox does. */
    public static boolean verifyModuleAccess(Module from, Class<?> owner) {
        if (Sandbox.ENABLED && from.getClassLoader() != null) {
            Sandbox.requireOffered(owner);
        }
        return true;
    }

    /** Asks the VM, so that a reflective call of a library method does not start the annotation parser. */
    @Define
    public static native boolean isCallerSensitive(Method method);
}
