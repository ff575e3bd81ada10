// also: d8 r8
import java.util.Arrays;
import java.util.Random;

/** Loops for the vectorizer, at each length around a few vectors, and with arrays that overlap. */
public class Vectors {
    interface Kernel { long run(int n, int shift); }

    static final int SIZE = 200;
    static final byte[] BYTES = new byte[SIZE];
    static final short[] SHORTS = new short[SIZE];
    static final int[] INTS = new int[SIZE];
    static final float[] FLOATS = new float[SIZE];
    static final double[] DOUBLES = new double[SIZE];

    static void check(String name, Kernel kernel) {
        long sum = 0;
        // Long ones first, since the profile decides how wide the vectors are.
        for (int n = 180; n >= 0; n--) sum = sum * 31 + kernel.run(n, n % 11);
        System.out.println(name + " " + Long.toHexString(sum));
    }

    static void scale(double[] to, double[] from, int n, int shift) {
        for (int i = 0; i < n; i++) to[i + shift] += 0.3 * from[i + 5];
    }

    public static void main(String[] args) {
        Random random = new Random(7);
        float[] edges = {Float.NaN, -0f, 0f, 3e9f, -3e9f, Float.POSITIVE_INFINITY};
        for (int i = 0; i < SIZE; i++) {
            INTS[i] = i % 9 == 0 ? Integer.MIN_VALUE : random.nextInt();
            BYTES[i] = (byte) INTS[i];
            SHORTS[i] = i < 20 ? Short.MIN_VALUE : (short) INTS[i];
            FLOATS[i] = i % 5 == 0 ? edges[i / 5 % edges.length] : INTS[i] / 1e3f;
            DOUBLES[i] = random.nextGaussian() * (1L << i % 40);
        }
        check("bytes", (n, shift) -> { byte[] out = new byte[SIZE]; for (int i = 0; i < n; i++) out[i] = (byte) (BYTES[i] + shift ^ BYTES[i + 1]); return Arrays.hashCode(out); });
        check("average", (n, shift) -> { byte[] out = new byte[SIZE]; for (int i = 0; i < n; i++) out[i] = (byte) ((BYTES[i] & 0xff) + (BYTES[i + shift] & 0xff) + 1 >> 1); return Arrays.hashCode(out); });
        check("clamped", (n, shift) -> { char[] out = new char[SIZE]; for (int i = n; i > 0; i--) out[i] = (char) Math.max(0, Math.min(999, INTS[i] / 7 % 1500 + i)); return Arrays.hashCode(out); });
        check("dot product", (n, shift) -> { int sum = n; for (int i = 0; i < n; i++) sum += SHORTS[i] * SHORTS[i + shift]; return sum; });
        check("long sum and extreme", (n, shift) -> { long sum = 0; int most = 0; for (int i = shift; i < n; i++) { sum += (long) INTS[i] * i; most = Math.max(most, INTS[i]); } return sum + most; });
        check("float to int", (n, shift) -> { int[] out = new int[SIZE]; for (int i = 0; i < n; i++) out[i] = (int) Math.min(FLOATS[i], -FLOATS[i + shift]); return Arrays.hashCode(out); });
        check("sum in order", (n, shift) -> { double sum = 0; for (int i = 0; i < n; i++) sum += DOUBLES[i]; return Double.doubleToLongBits(sum); });
        check("overlap", (n, shift) -> { double[] out = DOUBLES.clone(); scale(out, n % 2 == 0 ? out : DOUBLES, n, shift); return Arrays.hashCode(out); });
        check("fill of mixed widths", (n, shift) -> { byte[] small = new byte[SIZE]; long[] large = new long[SIZE]; for (int i = 0; i < n; i++) { small[i] = 1; large[i] = 7L; } return Arrays.hashCode(small) + Arrays.hashCode(large); });
        check("pivot", (n, shift) -> { int[] out = INTS.clone(); for (int i = 5; i < n; i++) out[i] -= out[shift] * INTS[i]; return Arrays.hashCode(out); });
    }
}
