package java.lang;

final class Long_ {
    public static long compress(long bits, long mask) {
        long result = 0;
        for (long place = 1; mask != 0; mask &= mask - 1, place <<= 1) {
            result |= (bits & mask & -mask) != 0 ? place : 0;
        }
        return result;
    }

    public static long expand(long bits, long mask) {
        long result = 0;
        for (; mask != 0; mask &= mask - 1, bits >>>= 1) {
            result |= mask & -mask & -(bits & 1);
        }
        return result;
    }
}
