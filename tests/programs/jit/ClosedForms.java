// Loops that only add up numbers, with counters that wrap round or reach the ends of their range.
public class ClosedForms {
    static int steps(int from, int to) {
        int steps = 0;
        for (int i = from; i < to; i++) steps++;
        return steps;
    }

    static long sum(int from, int to, int weight) {
        long sum = weight;
        int wrapping = 0;
        for (int i = from; i <= to; i += 3) {
            sum += (long) i * weight + 7;
            wrapping -= i * 1_000_003 + weight;
        }
        return sum ^ wrapping;
    }

    static long downward(int from, int to) {
        long distance = 0, speed = from;
        int i = from;
        do {
            distance += speed;
            speed -= 5;
            i -= 2;
        } while (i > to);
        return distance * 31 + i;
    }

    static long widened(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) sum += i + 100;
        return sum;
    }

    static int nested(int rows, int columns) {
        int cells = 0;
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) cells += column + 1;
        }
        return cells;
    }

    public static void main(String[] args) {
        int[] starts = {0, -17, 1 << 30, Integer.MAX_VALUE - 60, Integer.MIN_VALUE + 60};
        long[] totals = new long[5];
        for (int round = 0; round < 6000; round++) {
            int from = starts[round % starts.length], length = round % 59 - 5;
            long[] results = {
                steps(from, from + length), sum(from, from + length, round), downward(from, from - length),
                widened(from, from + length), nested(round % 7 - 1, length)
            };
            for (int i = 0; i < totals.length; i++) totals[i] = totals[i] * 31 + results[i];
        }
        System.out.println(java.util.Arrays.toString(totals));
    }
}
