/** Array loops: heat spreads over a plate, by a five-point stencil. */
class Heat implements Workload {
    private static final int SIDE = 256;
    private final int steps;

    Heat(int size) {
        steps = 6 * size;
    }

    public long run() {
        double[][] now = new double[SIDE][SIDE], next = new double[SIDE][SIDE];
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                now[y][x] = next[y][x] = 1 + (x ^ y);
            }
        }
        for (int step = 0; step < steps; step++) {
            for (int y = 1; y < SIDE - 1; y++) {
                spread(now[y - 1], now[y], now[y + 1], next[y]);
            }
            double[][] spent = now;
            now = next;
            next = spent;
        }
        return Double.doubleToLongBits(now[SIDE / 2][SIDE / 3]);
    }

    private static void spread(double[] above, double[] row, double[] below, double[] into) {
        for (int x = 1; x < row.length - 1; x++) {
            into[x] = row[x] + 0.2 * (above[x] + below[x] + row[x - 1] + row[x + 1] - 4 * row[x]);
        }
    }
}
