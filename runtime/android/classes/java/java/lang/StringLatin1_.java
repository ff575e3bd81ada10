package java.lang;

import dalvik.run.Android;

final class StringLatin1_ {
    public static char charAt(byte[] value, int index) {
        if (index >= 0 && index < value.length) {
            return (char) (value[index] & 0xff);
        }
        throw Android.ENABLED ? AndroidText.indexError(value.length, index) : new StringIndexOutOfBoundsException(index);
    }
}
