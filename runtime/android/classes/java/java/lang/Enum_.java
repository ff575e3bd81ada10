package java.lang;

import dalvik.run.Android;

abstract class Enum_ {
    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        if (name == null && Android.ENABLED) {
            throw new NullPointerException("name == null");
        }
        return original$valueOf(type, name);
    }

    private static native <T extends Enum<T>> T original$valueOf(Class<T> type, String name);
}
