package jdk.internal.reflect;

import dalvik.run.Define;
import java.lang.reflect.Field;

class UnsafeFieldAccessorFactory_ {
    /** Compiled code may rely on a final field that the accessor can write. */
    static FieldAccessor newFieldAccessor(Field field, boolean isReadOnly) {
        beforeAccess(field, isReadOnly);
        return original$newFieldAccessor(field, isReadOnly);
    }

    @Define
    private static native void beforeAccess(Field field, boolean isReadOnly);

    private static native FieldAccessor original$newFieldAccessor(Field field, boolean isReadOnly);
}
