package java.lang.constant;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

interface MethodHandleDesc_ {
    /** Code compiled for Java 21 calls it by this narrower type. */
    default MethodHandle resolveConstantDesc(MethodHandles.Lookup lookup) throws ReflectiveOperationException {
        return (MethodHandle) ((ConstantDesc) (Object) this).resolveConstantDesc(lookup);
    }
}
