package java.lang;

import dalvik.run.Android;

final class StringUTF16_ {
    public static char charAt(byte[] value, int index) {
        int length = value.length >> 1;
        if (index < 0 || index >= length) {
            if (Android.ENABLED) {
                throw AndroidText.indexError(length, index);
            }
            StringUTF16.checkIndex(index, value);
        }
        return StringUTF16.getChar(value, index);
    }
}
