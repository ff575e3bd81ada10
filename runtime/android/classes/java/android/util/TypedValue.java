package android.util;

import java.util.Objects;

/** A value from a resource: a type, 32 bits, and the text if it is a string. */
public class TypedValue {
    public static final int TYPE_NULL = 0, TYPE_REFERENCE = 1, TYPE_ATTRIBUTE = 2, TYPE_STRING = 3, TYPE_FLOAT = 4;
    public static final int TYPE_DIMENSION = 5, TYPE_FRACTION = 6, TYPE_DYNAMIC_REFERENCE = 7,
            TYPE_DYNAMIC_ATTRIBUTE = 8;
    public static final int TYPE_FIRST_INT = 0x10, TYPE_INT_DEC = 0x10, TYPE_INT_HEX = 0x11, TYPE_INT_BOOLEAN = 0x12;
    public static final int TYPE_FIRST_COLOR_INT = 0x1c, TYPE_INT_COLOR_ARGB8 = 0x1c, TYPE_LAST_INT = 0x1f;
    public static final int COMPLEX_UNIT_PX = 0, COMPLEX_UNIT_DIP = 1, COMPLEX_UNIT_SP = 2;
    public static final int COMPLEX_UNIT_PT = 3, COMPLEX_UNIT_IN = 4, COMPLEX_UNIT_MM = 5;
    public static final int DATA_NULL_EMPTY = 1;

    private static final int UNIT_MASK = 0xf;
    private static final String[] DIMENSION_UNITS = {"px", "dip", "sp", "pt", "in", "mm"};
    private static final String[] FRACTION_UNITS = {"%", "%p"};

    /** The top 24 bits are a mantissa, and two others choose how many of those follow the point. */
    private static final int[] FRACTION_BITS = {0, 7, 15, 23};

    public int type;
    public CharSequence string;
    public int data;
    public int assetCookie;
    public int resourceId;
    public int changingConfigurations = -1;
    public int density;
    public int sourceResourceId;

    public void setTo(TypedValue other) {
        type = other.type;
        string = other.string;
        data = other.data;
        assetCookie = other.assetCookie;
        resourceId = other.resourceId;
        density = other.density;
    }

    /** Not in Android's API. */
    public final boolean isInteger() {
        return type >= TYPE_FIRST_INT && type <= TYPE_LAST_INT;
    }

    public boolean isColorType() {
        return type >= TYPE_FIRST_COLOR_INT && type <= TYPE_LAST_INT;
    }

    public final float getFloat() {
        return Float.intBitsToFloat(data);
    }

    public int getComplexUnit() {
        return getUnitFromComplexDimension(data);
    }

    public float getDimension(DisplayMetrics metrics) {
        return complexToDimension(data, metrics);
    }

    public float getFraction(float base, float parentBase) {
        return complexToFraction(data, base, parentBase);
    }

    public static int getUnitFromComplexDimension(int complex) {
        return complex & UNIT_MASK;
    }

    public static float complexToFloat(int complex) {
        return Math.scalb((float) (complex >> 8), -FRACTION_BITS[complex >> 4 & 3]);
    }

    public static float complexToDimension(int complex, DisplayMetrics metrics) {
        return applyDimension(complex & UNIT_MASK, complexToFloat(complex), metrics);
    }

    public static int complexToDimensionPixelOffset(int complex, DisplayMetrics metrics) {
        return (int) complexToDimension(complex, metrics);
    }

    /** Rounded, and at least one pixel unless it is zero. */
    public static int complexToDimensionPixelSize(int complex, DisplayMetrics metrics) {
        float pixels = complexToDimension(complex, metrics);
        int rounded = (int) (pixels + Math.copySign(0.5f, pixels));
        return rounded != 0 ? rounded : (int) Math.signum(complexToFloat(complex));
    }

    public static float complexToFraction(int complex, float base, float parentBase) {
        int unit = complex & UNIT_MASK;
        return unit > 1 ? 0 : complexToFloat(complex) * (unit == 0 ? base : parentBase);
    }

    public static float applyDimension(int unit, float value, DisplayMetrics metrics) {
        return switch (unit) {
            case COMPLEX_UNIT_PX -> value;
            case COMPLEX_UNIT_DIP -> value * metrics.density;
            case COMPLEX_UNIT_SP -> value * metrics.scaledDensity;
            case COMPLEX_UNIT_PT -> value * metrics.xdpi * (1f / 72);
            case COMPLEX_UNIT_IN -> value * metrics.xdpi;
            case COMPLEX_UNIT_MM -> value * metrics.xdpi * (1f / 25.4f);
            default -> 0;
        };
    }

    public static float deriveDimension(int unit, float pixels, DisplayMetrics metrics) {
        if (unit < COMPLEX_UNIT_PX || unit > COMPLEX_UNIT_MM) {
            throw new IllegalArgumentException("Invalid unitToConvertTo " + unit);
        }
        float perUnit = applyDimension(unit, 1, metrics);
        return perUnit == 0 ? 0 : pixels / perUnit;
    }

    public static float convertPixelsToDimension(int unit, float pixels, DisplayMetrics metrics) {
        return deriveDimension(unit, pixels, metrics);
    }

    public static float convertDimensionToPixels(int unit, float value, DisplayMetrics metrics) {
        return applyDimension(unit, value, metrics);
    }

    public final CharSequence coerceToString() {
        return type == TYPE_STRING ? string : coerceToString(type, data);
    }

    public static final String coerceToString(int type, int data) {
        return switch (type) {
            case TYPE_REFERENCE -> "@" + data;
            case TYPE_ATTRIBUTE -> "?" + data;
            case TYPE_FLOAT -> Float.toString(Float.intBitsToFloat(data));
            case TYPE_DIMENSION -> complexToFloat(data) + DIMENSION_UNITS[data & UNIT_MASK];
            case TYPE_FRACTION -> complexToFloat(data) * 100 + FRACTION_UNITS[data & UNIT_MASK];
            case TYPE_INT_HEX -> "0x" + Integer.toHexString(data);
            case TYPE_INT_BOOLEAN -> String.valueOf(data != 0);
            default -> type < TYPE_FIRST_INT || type > TYPE_LAST_INT ? null
                    : type >= TYPE_FIRST_COLOR_INT ? "#" + Integer.toHexString(data) : Integer.toString(data);
        };
    }

    @Override
    public String toString() {
        return "TypedValue{t=0x" + Integer.toHexString(type) + "/d=0x" + Integer.toHexString(data)
                + (type == TYPE_STRING ? " \"" + Objects.toString(string, "<null>") + "\"" : "")
                + (assetCookie != 0 ? " a=" + assetCookie : "")
                + (resourceId != 0 ? " r=0x" + Integer.toHexString(resourceId) : "") + "}";
    }
}
