package sun.java2d.loops;

import java.awt.AlphaComposite;

/** Porter and Duff's rules, on ARGB with 8 bits to a channel. */
final class Blend {
    static final int FULL = 255;

    private Blend() {}

    static int times(int a, int b) {
        return (a * b + FULL / 2) / FULL;
    }

    /** Each of the four channels times {@code factor}. */
    static int scaled(int argb, int factor) {
        if (factor == FULL) {
            return argb;
        }
        return times(argb >>> 24, factor) << 24 | times(argb >> 16 & FULL, factor) << 16
                | times(argb >> 8 & FULL, factor) << 8 | times(argb & FULL, factor);
    }

    /** The colour of {@code argb} with that alpha, premultiplied. */
    static int withAlpha(int argb, int alpha) {
        return scaled(argb | 0xff000000, alpha);
    }

    static int unpremultiplied(int argb) {
        int alpha = argb >>> 24, result = argb & 0xff000000;
        if (alpha == 0 || alpha == FULL) {
            return argb;
        }
        for (int shift = 0; shift < 24; shift += 8) {
            result |= Math.min(FULL, ((argb >> shift & FULL) * FULL + alpha / 2) / alpha) << shift;
        }
        return result;
    }

    /** What a target pixel becomes, where a premultiplied source covers that much of it. */
    static int apply(int rule, int source, int coverage, int target, boolean targetIsPremultiplied) {
        int sourceShare = times(coverage, sourceShare(rule, target >>> 24));
        int targetShare = rule == AlphaComposite.SRC_OVER
                ? FULL - times(coverage, source >>> 24)
                : FULL - coverage + times(coverage, targetShare(rule, source >>> 24));
        int added = scaled(source, sourceShare);
        if (added == 0 && targetShare == FULL) {
            return target;
        }
        int kept = targetIsPremultiplied ? scaled(target, targetShare) : withAlpha(target, times(targetShare, target >>> 24));
        int sum = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            sum |= Math.min(FULL, (added >>> shift & FULL) + (kept >>> shift & FULL)) << shift;
        }
        return targetIsPremultiplied ? sum : unpremultiplied(sum);
    }

    private static int sourceShare(int rule, int targetAlpha) {
        return switch (rule) {
            case AlphaComposite.SRC, AlphaComposite.SRC_OVER -> FULL;
            case AlphaComposite.SRC_IN, AlphaComposite.SRC_ATOP -> targetAlpha;
            case AlphaComposite.SRC_OUT, AlphaComposite.DST_OVER, AlphaComposite.DST_ATOP, AlphaComposite.XOR -> FULL - targetAlpha;
            default -> 0;
        };
    }

    private static int targetShare(int rule, int sourceAlpha) {
        return switch (rule) {
            case AlphaComposite.DST, AlphaComposite.DST_OVER -> FULL;
            case AlphaComposite.DST_IN, AlphaComposite.DST_ATOP -> sourceAlpha;
            case AlphaComposite.DST_OUT, AlphaComposite.SRC_OVER, AlphaComposite.SRC_ATOP, AlphaComposite.XOR -> FULL - sourceAlpha;
            default -> 0;
        };
    }
}
