package jdk.internal.reflect;

import dalvik.run.Define;
import java.lang.reflect.Method;

class Reflection_ {
    /** Asks the VM, so that a reflective call of a library method does not start the annotation parser. */
    @Define
    public static native boolean isCallerSensitive(Method method);
}
