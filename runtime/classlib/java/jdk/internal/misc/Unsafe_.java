package jdk.internal.misc;

import dalvik.run.Define;
import java.lang.reflect.Field;

/** Compiled code may rely on a final field, which whoever has its offset can write. */
class Unsafe_ {
    public long objectFieldOffset(Field field) {
        long offset = original$objectFieldOffset(field);
        offsetGiven(field.getDeclaringClass(), offset);
        return offset;
    }

    public long objectFieldOffset(Class<?> holder, String name) {
        long offset = original$objectFieldOffset(holder, name);
        offsetGiven(holder, offset);
        return offset;
    }

    public long staticFieldOffset(Field field) {
        long offset = original$staticFieldOffset(field);
        offsetGiven(field.getDeclaringClass(), offset);
        return offset;
    }

    @Define
    private static native void offsetGiven(Class<?> holder, long offset);

    private native long original$objectFieldOffset(Field field);

    private native long original$objectFieldOffset(Class<?> holder, String name);

    private native long original$staticFieldOffset(Field field);
}
