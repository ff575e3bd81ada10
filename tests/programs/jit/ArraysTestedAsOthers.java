// stats eager: compiled_methods >= 5

/** An array that is tested for being of another kind is still read as its own, so stores to it are seen. */
public class ArraysTestedAsOthers {
    static float floats(float[] read, float[] written) {
        float step = (Object) read instanceof int[] ? 100 : 1;
        float before = read[0];
        written[0] = before + step;
        return read[0] - before;
    }

    static double doubles(double[] read, double[] written) {
        double step = (Object) read instanceof long[] || (Object) read instanceof float[] ? 100 : 1;
        double before = read[0];
        written[0] = before + step;
        return read[0] - before;
    }

    static long longs(long[] read, long[] written) {
        long step = (Object) read instanceof double[] ? 100 : 1;
        long before = read[0];
        written[0] = before + step;
        return read[0] - before;
    }

    static float rows(float[][] read, float[] written) {
        float step = (Object) read instanceof int[][] || (Object) read instanceof float[] ? 100 : 1;
        float before = read[0][0];
        written[0] = before + step;
        return read[0][0] - before;
    }

    static float inHandlerRange(float[] read, float[] written) {
        try {
            float step = (Object) read instanceof byte[] ? 100 : 1;
            float before = read[0];
            written[0] = before + step;
            return read[0] - before;
        } catch (NullPointerException none) {
            return 0;
        }
    }

    public static void main(String[] args) {
        float[] floats = new float[1];
        float[][] rows = {floats};
        double[] doubles = new double[1];
        long[] longs = new long[1];
        long[] sums = new long[5];
        for (int i = 0; i < 100_000; i++) {
            sums[0] += (long) floats(floats, floats);
            sums[1] += (long) doubles(doubles, doubles);
            sums[2] += longs(longs, longs);
            sums[3] += (long) rows(rows, floats);
            sums[4] += (long) inHandlerRange(floats, floats);
        }
        System.out.println(java.util.Arrays.toString(sums));
    }
}
