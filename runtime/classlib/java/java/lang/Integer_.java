package java.lang;

import dalvik.run.Android;

final class Integer_ {
    public static int compress(int bits, int mask) {
        int result = 0;
        for (int place = 1; mask != 0; mask &= mask - 1, place <<= 1) {
            result |= (bits & mask & -mask) != 0 ? place : 0;
        }
        return result;
    }

    public static int expand(int bits, int mask) {
        int result = 0;
        for (; mask != 0; mask &= mask - 1, bits >>>= 1) {
            result |= mask & -mask & -(bits & 1);
        }
        return result;
    }

    public static int parseInt(String text, int radix) {
        if (text == null && Android.ENABLED) {
            throw new NumberFormatException("s == null");
        }
        return original$parseInt(text, radix);
    }

    private static native int original$parseInt(String text, int radix);
}
