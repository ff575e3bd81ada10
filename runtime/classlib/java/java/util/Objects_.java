package java.util;

class Objects_ {
    public static String toIdentityString(Object object) {
        return object.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(object));
    }
}
