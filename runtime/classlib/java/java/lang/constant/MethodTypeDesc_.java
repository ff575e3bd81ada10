package java.lang.constant;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

interface MethodTypeDesc_ {
    static MethodTypeDesc of(ClassDesc result) {
        return MethodTypeDesc.of(result, new ClassDesc[0]);
    }

    static MethodTypeDesc of(ClassDesc result, List<ClassDesc> parameters) {
        return MethodTypeDesc.of(result, parameters.toArray(new ClassDesc[0]));
    }

    /** Code compiled for Java 21 calls it by this narrower type. */
    default MethodType resolveConstantDesc(MethodHandles.Lookup lookup) throws ReflectiveOperationException {
        return (MethodType) ((ConstantDesc) (Object) this).resolveConstantDesc(lookup);
    }
}
