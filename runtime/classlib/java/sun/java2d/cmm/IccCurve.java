package sun.java2d.cmm;

import java.awt.color.CMMException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** A profile's function from 0..1 to 0..1. */
final class IccCurve {
    private static final int TABLE = 0x63757276, FORMULA = 0x70617261;
    private static final int[] PARAMETER_COUNTS = {1, 3, 4, 5, 7};

    private final DoubleUnaryOperator function;

    private IccCurve(DoubleUnaryOperator function) {
        this.function = function;
    }

    /** Leaves the position at its end. */
    static IccCurve read(ByteBuffer tag) {
        if (tag.getInt(0) == FORMULA) {
            return formula(tag);
        } else if (tag.getInt(0) != TABLE) {
            throw new CMMException("a curve of the ICC profile is of an unknown type");
        }
        int count = tag.getInt(8);
        tag.position(12);
        if (count != 0 && count != 1) {
            return through(samples(tag, count, 2));
        }
        double gamma = count == 1 ? tag.getChar(12) / 256.0 : 1;
        tag.position(12 + 2 * count);
        return new IccCurve(x -> gamma == 1 ? x : Math.pow(x, gamma));
    }

    private static IccCurve formula(ByteBuffer tag) {
        int kind = tag.getChar(8);
        double[] given = {1, 1, 0, 0, 0, 0, 0};
        for (int index = 0; index < PARAMETER_COUNTS[kind]; index++) {
            given[index] = IccFile.fixed(tag, 12 + 4 * index);
        }
        tag.position(12 + 4 * PARAMETER_COUNTS[kind]);
        double gamma = given[0], a = given[1], b = given[2], c = given[3], d = given[4], e = given[5], f = given[6];
        return new IccCurve(kind <= 2 ? x -> Math.pow(Math.max(0, a * x + b), gamma) + c : x -> x >= d ? Math.pow(a * x + b, gamma) + e : c * x + f);
    }

    /** Reads unsigned numbers of that many bytes, as fractions. */
    static double[] samples(ByteBuffer data, long count, int size) {
        if (count < 2 || count > data.remaining() / size) {
            throw new CMMException("a table of the ICC profile does not fit its tag");
        }
        double[] samples = new double[(int) count];
        Arrays.setAll(samples, index -> size == 1 ? (data.get() & 0xff) / 255.0 : data.getChar() / 65535.0);
        return samples;
    }

    static IccCurve through(double[] samples) {
        return new IccCurve(x -> {
            double place = x * (samples.length - 1);
            int below = Math.min((int) place, samples.length - 2);
            return samples[below] + (place - below) * (samples[below + 1] - samples[below]);
        });
    }

    static double clamp(double x) {
        return x > 0 ? Math.min(1, x) : 0;
    }

    double at(double x) {
        return clamp(function.applyAsDouble(clamp(x)));
    }

    /** By bisection, to a little more than the 16 bits that any result has. */
    double inverseAt(double y) {
        boolean rises = at(0) <= at(1);
        double low = 0;
        for (double step = 0.5; step > 0x1p-20; step /= 2) {
            low += at(low + step) <= y == rises ? step : 0;
        }
        return low;
    }
}
