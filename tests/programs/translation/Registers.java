// also: d8 r8
import java.util.Arrays;

/** Code that is hard on register allocation: crowded frames, ranges, handlers and the `dup` family. */
public class Registers {
    long total;
    static double[] cells = {0.5, -0.0, Double.NaN};

    static long mix(long a, int b, double c, long d, Object e, int f) {
        return a * 31 + b - (long) c ^ d + e.hashCode() * f;
    }

    long crowded(int a, long b, double c, int d, long e, String f, boolean[] g, byte[] h, int rounds) {
        long i = a + 1, j = b + 2, k = d + 3, l = e + 4, m = i ^ j, n = k - l;
        float o = (float) c;
        for (int round = 0; round < rounds; round++) {
            try {
                total += mix(n, d, c, m, f, a) + mix(i, round, o, mix(j, a, c, k, f, d), f, h[round % 3]);
                long swapped = i;
                i = j;
                j = k;
                k = swapped + 1000;
                a = d / (round % 4);
                g[round & 1] ^= l < m;
                d = -a + h.length + 30000;
            } catch (ArithmeticException zero) {
                l += i + a + d;
            } finally {
                o += (short) n--;
            }
        }
        return a + b + d + e + i + j + k + l + m + n + (long) o + total;
    }

    static synchronized int leave(int value) {
        try {
            return value++ + (value > 2 ? value = 10 / (value - 3) : value--) * value;
        } catch (ArithmeticException zero) {
            return -value;
        }
    }

    public static void main(String[] args) {
        Registers registers = new Registers();
        boolean[] flags = {true, false};
        System.out.println(registers.crowded(1, 2, 3.5, 4, 5, "six", flags, new byte[] {7, -8, 9}, 5000));
        System.out.println(Arrays.toString(flags));
        System.out.println(leave(1) + " " + leave(2) + " " + leave(5) + " " + Thread.holdsLock(Registers.class));

        int index = 0;
        double before = cells[index++]++, after = cells[index] = cells[index--] - 1;
        long counted = registers.total = registers.total++ % 1000;
        System.out.println(before + " " + after + " " + index + " " + counted + Arrays.toString(cells));
        System.out.println(new StringBuilder(index > 0 ? "up" : switch (index) { case 0 -> "zero"; default -> "down"; }));
        System.out.println(Arrays.deepToString(new Object[] {new char[2][1][], new long[] {-1, 1L << 62}, null, index}));
        System.out.println((Integer.MIN_VALUE - index) + " " + (index - -32768) + " " + (5 - index << 33) + " " + ~index);
    }
}
