// Arguments of every kind, in registers and on the stack, cross between the tiers in both directions.
// options: --jit-only=ManyArguments.compiled*
// stats eager: compiled_methods >= 1
public class ManyArguments {
    static double compiled(int a, double b, long c, float d, String e, byte f, double g, long h, float i, char j,
            double k, Object l, double m, double n, short o, float p, double q, int[] r, double s, boolean t) {
        return 1 + interpreted(t, s, r, q, p, o, n, m, l, k, j, i, h, g, f, e, d, c, b, a);
    }

    static double interpreted(boolean t, double s, int[] r, double q, float p, short o, double n, double m, Object l,
            double k, char j, float i, long h, double g, byte f, String e, float d, long c, double b, int a) {
        double sum = 0;
        for (double each : new double[] {a, b, c, d, e.length(), f, g, h, i, j, k, l.hashCode(), m, n, o, p, q, r[0], s}) {
            sum = sum * 1.5 + each;
        }
        return t ? sum : -sum;
    }

    public static void main(String[] args) {
        double sum = 0;
        for (int n = 0; n < 3000; n++) {
            sum += compiled(n, 0.5, 1L << 33, 2.5f, "e" + n, (byte) -n, 3.5, -7L, 4.5f, (char) n, 5.5, n * 1000, 6.5,
                    7.5, (short) -n, 8.5f, 9.5, new int[] {n}, 10.5, n % 3 != 0);
        }
        System.out.println(sum);
    }
}
