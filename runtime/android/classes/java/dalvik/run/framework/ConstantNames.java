package dalvik.run.framework;

import java.lang.reflect.Field;

/** Finds a class's public int constants by name or by value, so that no second list of them is needed. */
public final class ConstantNames {
    private ConstantNames() {}

    /** Null if none whose name matches the pattern has that value. */
    public static String nameOf(Class<?> holder, String pattern, int value) {
        for (Field field : holder.getFields()) {
            if (field.getType() == int.class && read(field) == value && field.getName().matches(pattern)) {
                return field.getName();
            }
        }
        return null;
    }

    public static int valueOf(Class<?> holder, String name, int fallback) {
        for (Field field : holder.getFields()) {
            if (field.getName().equals(name)) {
                return read(field);
            }
        }
        return fallback;
    }

    private static int read(Field field) {
        try {
            return field.getInt(null);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
