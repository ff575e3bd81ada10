package java.lang;

import dalvik.run.Define;

final class Math_ {
    @Define public static final double TAU = 2 * Math.PI;

    // These three need not match StrictMath to the last bit, and the system's are faster and more exact.
    @Define public static native double exp(double exponent);

    @Define public static native double log(double number);

    @Define public static native double pow(double base, double exponent);

    public static int ceilDiv(int x, int y) {
        int quotient = x / y;
        return (x ^ y) >= 0 && quotient * y != x ? quotient + 1 : quotient;
    }

    public static int ceilMod(int x, int y) {
        int remainder = x % y;
        return (x ^ y) >= 0 && remainder != 0 ? remainder - y : remainder;
    }

    public static int divideExact(int x, int y) {
        return y == -1 ? Math.negateExact(x) : x / y;
    }

    public static int floorDivExact(int x, int y) {
        return y == -1 ? Math.negateExact(x) : Math.floorDiv(x, y);
    }

    public static int ceilDivExact(int x, int y) {
        return y == -1 ? Math.negateExact(x) : ceilDiv(x, y);
    }

    public static long ceilDiv(long x, long y) {
        long quotient = x / y;
        return (x ^ y) >= 0 && quotient * y != x ? quotient + 1 : quotient;
    }

    public static long ceilMod(long x, long y) {
        long remainder = x % y;
        return (x ^ y) >= 0 && remainder != 0 ? remainder - y : remainder;
    }

    public static long divideExact(long x, long y) {
        return y == -1 ? Math.negateExact(x) : x / y;
    }

    public static long floorDivExact(long x, long y) {
        return y == -1 ? Math.negateExact(x) : Math.floorDiv(x, y);
    }

    public static long ceilDivExact(long x, long y) {
        return y == -1 ? Math.negateExact(x) : ceilDiv(x, y);
    }

    public static long ceilDiv(long x, int y) {
        return ceilDiv(x, (long) y);
    }

    public static int ceilMod(long x, int y) {
        return (int) ceilMod(x, (long) y);
    }

    public static long unsignedMultiplyHigh(long x, long y) {
        return Math.multiplyHigh(x, y) + (x >> 63 & y) + (y >> 63 & x);
    }

    public static int clamp(long value, int min, int max) {
        return (int) clamp(value, (long) min, (long) max);
    }

    public static long clamp(long value, long min, long max) {
        if (min > max) {
            throw new IllegalArgumentException(min + " > " + max);
        }
        return Math.min(max, Math.max(value, min));
    }

    public static float clamp(float value, float min, float max) {
        // The bounds may be equal, but 0.0 is above -0.0.
        if (!(min < max) && (min != max || Float.compare(min, max) > 0)) {
            throw new IllegalArgumentException(min != min ? "min is NaN" : max != max ? "max is NaN" : min + " > " + max);
        }
        return Math.min(max, Math.max(value, min));
    }

    public static double clamp(double value, double min, double max) {
        if (!(min < max) && (min != max || Double.compare(min, max) > 0)) {
            throw new IllegalArgumentException(min != min ? "min is NaN" : max != max ? "max is NaN" : min + " > " + max);
        }
        return Math.min(max, Math.max(value, min));
    }
}
