package jdk.internal.reflect;

import dalvik.run.Define;
import dalvik.run.Sandbox;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;

class Reflection_ {
    /** No module hides anything, but the sandbox does. */
    public static boolean verifyModuleAccess(Module from, Class<?> owner) {
        if (Sandbox.ENABLED && from.getClassLoader() != null) {
            Sandbox.requireOffered(owner);
        }
        return true;
    }

    public static Field[] filterFields(Class<?> holder, Field[] fields) {
        Field[] shown = original$filterFields(holder, fields);
        if (!Sandbox.ENABLED) {
            return shown;
        }
        int count = 0;
        for (Field field : shown) {
            if (!Sandbox.hides(field)) {
                shown[count++] = field;
            }
        }
        return Arrays.copyOf(shown, count);
    }

    private static native Field[] original$filterFields(Class<?> holder, Field[] fields);

    /** Asks the VM, so that a reflective call of a library method does not start the annotation parser. */
    @Define
    public static native boolean isCallerSensitive(Method method);
}
