/** The results that `Math` prescribes exactly, some of which are not C's. */
public class Powers {
    static final double[] EDGES = {
        Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0, -0.0, 1, -1, 2, -2, 3
    };

    public static void main(String[] args) {
        for (double x : EDGES) {
            StringBuilder row = new StringBuilder();
            for (double y : EDGES) {
                row.append((float) Math.pow(x, y)).append(' ');
            }
            for (double y : new double[] {Math.sin(x), Math.cos(x), Math.tan(x), Math.exp(x), Math.log(x)}) {
                row.append(' ').append((float) y);
            }
            System.out.println(row);
        }
        long exact = 1, wrong = 0;
        for (int exponent = 0; exponent < 33; exponent++, exact *= 3) {
            double near = 1 + exponent / 7.0;
            wrong += Math.pow(3, exponent) == exact && Math.pow(near, EDGES[7]) == near * near ? 0 : 1;
        }
        System.out.println(wrong);
    }
}
