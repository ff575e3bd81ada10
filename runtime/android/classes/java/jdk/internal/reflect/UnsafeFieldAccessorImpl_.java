package jdk.internal.reflect;

import dalvik.run.Android;
import dalvik.run.libcore.ArtWording;
import java.lang.reflect.Field;

/** ART's words for what is wrong with a use of a field. */
abstract class UnsafeFieldAccessorImpl_ {
    protected Field field;

    protected void ensureObj(Object receiver) {
        Class<?> holder = field.getDeclaringClass();
        if (holder.isInstance(receiver)) {
            return;
        }
        if (!Android.ENABLED) {
            original$ensureObj(receiver);
        } else if (receiver == null) {
            throw new NullPointerException("null receiver");
        } else {
            throw new IllegalArgumentException(
                    "Expected receiver of type " + holder.getTypeName() + ", but got " + receiver.getClass().getTypeName());
        }
    }

    protected void throwSetIllegalArgumentException(Object value) {
        if (!Android.ENABLED) {
            original$throwSetIllegalArgumentException(value);
            return;
        }
        String given = value == null ? "null" : value.getClass().getTypeName();
        String name = field.getDeclaringClass().getTypeName() + "." + field.getName();
        throw new IllegalArgumentException("field " + name + " has type " + field.getType().getTypeName() + ", got " + given);
    }

    protected void throwFinalFieldIllegalAccessException(String type, String value) throws IllegalAccessException {
        if (!Android.ENABLED) {
            original$throwFinalFieldIllegalAccessException(type, value);
            return;
        }
        throw new IllegalAccessException("Cannot set " + ArtWording.describe(field));
    }

    private native void original$ensureObj(Object receiver);

    private native void original$throwSetIllegalArgumentException(Object value);

    private native void original$throwFinalFieldIllegalAccessException(String type, String value) throws IllegalAccessException;
}
