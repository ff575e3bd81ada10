package java.util;

import dalvik.run.Android;

final class Arrays$ArrayList_ {
    private Object[] a;

    /** On Android the copy keeps the array's type, as it did until Java 8. */
    public Object[] toArray() {
        return Android.ENABLED ? a.clone() : Arrays.copyOf(a, a.length, Object[].class);
    }
}
