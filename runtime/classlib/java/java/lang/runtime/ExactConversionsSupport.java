package java.lang.runtime;

/**
 * Whether a cast would lose nothing, which the patterns of primitive types ask. A cast to an integer saturates, so
 * the greatest integer can come back from a real number that is one more.
 */
public final class ExactConversionsSupport {
    private ExactConversionsSupport() {}

    public static boolean isIntToByteExact(int value) {
        return value == (byte) value;
    }

    public static boolean isIntToShortExact(int value) {
        return value == (short) value;
    }

    public static boolean isIntToCharExact(int value) {
        return value == (char) value;
    }

    public static boolean isIntToFloatExact(int value) {
        return value == (int) (float) value && value != Integer.MAX_VALUE;
    }

    public static boolean isLongToByteExact(long value) {
        return value == (byte) value;
    }

    public static boolean isLongToShortExact(long value) {
        return value == (short) value;
    }

    public static boolean isLongToCharExact(long value) {
        return value == (char) value;
    }

    public static boolean isLongToIntExact(long value) {
        return value == (int) value;
    }

    public static boolean isLongToFloatExact(long value) {
        return value == (long) (float) value && value != Long.MAX_VALUE;
    }

    public static boolean isLongToDoubleExact(long value) {
        return value == (long) (double) value && value != Long.MAX_VALUE;
    }

    public static boolean isFloatToByteExact(float value) {
        return isSame(value, (byte) value);
    }

    public static boolean isFloatToShortExact(float value) {
        return isSame(value, (short) value);
    }

    public static boolean isFloatToCharExact(float value) {
        return isSame(value, (char) value);
    }

    public static boolean isFloatToIntExact(float value) {
        return isSame(value, (int) value);
    }

    public static boolean isFloatToLongExact(float value) {
        return isSame(value, (long) value) && value != 0x1p63;
    }

    public static boolean isDoubleToByteExact(double value) {
        return isSame(value, (byte) value);
    }

    public static boolean isDoubleToShortExact(double value) {
        return isSame(value, (short) value);
    }

    public static boolean isDoubleToCharExact(double value) {
        return isSame(value, (char) value);
    }

    public static boolean isDoubleToIntExact(double value) {
        return isSame(value, (int) value);
    }

    public static boolean isDoubleToLongExact(double value) {
        return isSame(value, (long) value) && value != 0x1p63;
    }

    public static boolean isDoubleToFloatExact(double value) {
        return value == (float) value || value != value;
    }

    /** An integer has no -0.0. */
    private static boolean isSame(double value, double converted) {
        return Double.doubleToRawLongBits(value) == Double.doubleToRawLongBits(converted);
    }
}
