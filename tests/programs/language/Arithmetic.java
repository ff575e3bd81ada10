// Every operator and conversion on the edge values of each type, folded into one number per type.
// also: d8 r8
public class Arithmetic {
    static final int[] INTS = {0, 1, -1, 2, 31, 32, 33, 127, -128, 65535, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 63, 64, 1L << 32, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] REALS = {
        0.0, -0.0, 1.5, -2.5, 1e-320, 3e9, -1e19, 1e300, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
    };

    static long hash;

    static void mix(long... values) {
        for (long value : values) {
            hash = hash * 1_000_003 + value;
        }
    }

    static void mixReals(double... values) {
        for (double value : values) {
            mix(Double.doubleToLongBits(value));
        }
    }

    static void ints(int a, int b) {
        mix(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, -a, ~a, (byte) a, (char) a, (short) a);
        mix(a + 7, 7 - a, a * -3, a / -1, a % -1, a / 7, a % 7, a & 300, a | -9, a ^ 5, a << 33, a >> 3, a >>> 3);
        mix(b == 0 ? 0 : a / b, b == 0 ? 0 : a % b, a < b ? 1 : 0, a >= b ? 1 : 0);
        mixReals((float) a, (double) a);
    }

    static void longs(long a, long b) {
        mix(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, -a, ~a, (int) a);
        mix(b == 0 ? 0 : a / b, b == 0 ? 0 : a % b, a < b ? 1 : 0, a == b ? 1 : 0);
        mixReals((float) a, (double) a);
    }

    static void reals(double a, double b) {
        float x = (float) a, y = (float) b;
        mixReals(a + b, a - b, a * b, a / b, a % b, -a, x + y, x - y, x * y, x / y, x % y, -x);
        mix((int) a, (long) a, (int) x, (long) x, a < b ? 1 : 0, a > b ? 1 : 0, x <= y ? 1 : 0, x >= y ? 1 : 0);
    }

    public static void main(String[] args) {
        for (int a : INTS) for (int b : INTS) ints(a, b);
        System.out.println(hash);
        for (long a : LONGS) for (long b : LONGS) longs(a, b);
        System.out.println(hash);
        for (double a : REALS) for (double b : REALS) reals(a, b);
        System.out.println(hash);
    }
}
