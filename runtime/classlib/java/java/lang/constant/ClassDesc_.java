package java.lang.constant;

import java.lang.invoke.MethodHandles;

interface ClassDesc_ {
    static ClassDesc ofInternalName(String name) {
        if (name.contains(".") || name.contains(";") || name.contains("[")) {
            throw new IllegalArgumentException("Invalid class name: " + name);
        }
        return ClassDesc.ofDescriptor("L" + name + ";");
    }

    /** Code compiled for Java 21 calls it by this narrower type. */
    default Class<?> resolveConstantDesc(MethodHandles.Lookup lookup) throws ReflectiveOperationException {
        return (Class<?>) ((ConstantDesc) (Object) this).resolveConstantDesc(lookup);
    }
}
