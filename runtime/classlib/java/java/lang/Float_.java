package java.lang;

import dalvik.run.Define;

final class Float_ {
    @Define public static final int PRECISION = 24;

    public static float float16ToFloat(short half) {
        int sign = (half & 0x8000) << 16, exponent = half >> 10 & 0x1f, fraction = half & 0x3ff;
        if (exponent == 0) {
            return Float.intBitsToFloat(sign | Float.floatToRawIntBits(fraction * 0x1p-24f));
        }
        return Float.intBitsToFloat(sign | (exponent == 0x1f ? 0xff : exponent - 15 + 127) << 23 | fraction << 13);
    }

    public static short floatToFloat16(float value) {
        int bits = Float.floatToRawIntBits(value), sign = bits >>> 16 & 0x8000;
        float size = Math.abs(value);
        if (size != size) {
            return (short) (sign | 0x7e00 | bits >> 13 & 0x3ff);
        }
        if (size >= 65520f) {
            return (short) (sign | 0x7c00);
        }
        // Counted in units of the last place, the leading bit and any carry of the rounding add to the exponent.
        int exponent = Math.max(Math.getExponent(size), -14);
        int units = (int) Math.rint(Math.scalb(size, 10 - exponent));
        return (short) (sign | (exponent + 14 << 10) + units);
    }
}
