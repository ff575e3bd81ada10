package java.lang;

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
}
