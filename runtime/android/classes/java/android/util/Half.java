package android.util;

/** Floats of 16 bits, held in shorts. Only the static methods are here. */
public final class Half {
    public static final short NaN = 0x7e00;
    public static final short POSITIVE_INFINITY = 0x7c00;
    public static final short MAX_VALUE = 0x7bff;

    private static final int SIGN = 0x8000;
    private static final int FRACTION_BITS = 10;
    private static final int LEAST_EXPONENT = -14;

    private Half() {}

    /** Rounds to the nearest, and a tie to the even. */
    public static short toHalf(float value) {
        int sign = Float.floatToRawIntBits(value) < 0 ? SIGN : 0;
        if (Float.isNaN(value)) {
            return (short) (sign | NaN);
        }
        int exponent = Math.max(Math.getExponent(value), LEAST_EXPONENT);
        // The leading bit of a normal number carries into the exponent, as does one that rounding makes.
        double bits = (exponent - LEAST_EXPONENT << FRACTION_BITS)
                + Math.rint(Math.scalb(Math.abs(value), FRACTION_BITS - exponent));
        return (short) (sign | (int) Math.min(bits, POSITIVE_INFINITY));
    }

    public static float toFloat(short half) {
        int significand = getSignificand(half) + (isNormalized(half) ? 1 << FRACTION_BITS : 0);
        float size = isNaN(half) ? Float.NaN : isInfinite(half) ? Float.POSITIVE_INFINITY
                : Math.scalb((float) significand, Math.max(getExponent(half), LEAST_EXPONENT) - FRACTION_BITS);
        return getSign(half) * size;
    }

    public static short parseHalf(String text) {
        return toHalf(Float.parseFloat(text));
    }

    public static String toString(short half) {
        return Float.toString(toFloat(half));
    }

    public static short abs(short half) {
        return (short) (half & ~SIGN);
    }

    public static int getSign(short half) {
        return half < 0 ? -1 : 1;
    }

    public static int getExponent(short half) {
        return ((half & POSITIVE_INFINITY) >> FRACTION_BITS) + LEAST_EXPONENT - 1;
    }

    public static int getSignificand(short half) {
        return half & (1 << FRACTION_BITS) - 1;
    }

    public static boolean isNaN(short half) {
        return (half & Short.MAX_VALUE) > POSITIVE_INFINITY;
    }

    public static boolean isInfinite(short half) {
        return (half & Short.MAX_VALUE) == POSITIVE_INFINITY;
    }

    public static boolean isNormalized(short half) {
        return (half & POSITIVE_INFINITY) != 0 && (half & POSITIVE_INFINITY) != POSITIVE_INFINITY;
    }

    public static int compare(short first, short second) {
        return Float.compare(toFloat(first), toFloat(second));
    }
}
