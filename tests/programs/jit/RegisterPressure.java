// also: d8 r8
/** More live values than registers, through cold calls, handlers, collections, rotating phis and switches. */
public class RegisterPressure {
    static Object sink;

    public static void main(String[] args) {
        long crowded = 0, rotated = 0, dispatched = 0;
        int[] table = {3, 1, 4, 1, 5, 9, 2, 6};
        for (int round = 0; round < 3000; round++) {
            crowded = crowded * 31 + crowded(round, table.clone());
            rotated = rotated * 31 + rotated(round);
            dispatched = dispatched * 31 + dispatched(round, table);
        }
        System.out.println("crowded " + crowded);
        System.out.println("rotated " + rotated);
        System.out.println("dispatched " + dispatched);
    }

    /** Recursive, so that it stays a call. */
    static int rarely(int depth, int seed) {
        sink = new int[64];
        if (seed % 7 == 0) {
            throw new IllegalStateException();
        }
        return depth == 0 ? seed : rarely(depth - 1, seed) + 1;
    }

    static long crowded(int seed, int[] table) {
        int a = seed, b = a * 3, c = b ^ 5, d = c + 7, e = d * d, f = e - a, g = f | 9, h = g >> 2;
        long i = seed, j = i << 33, k = j - 11, l = k * 13, m = ~l, n = m / 3, o = n % 1001, p = o + j;
        double x = seed, y = x / 3;
        String text = Integer.toString(seed);
        for (int step = 0; step < 40; step++) {
            a += b ^ table[step & 7];
            c -= d >>> step;
            e ^= f + g * h;
            i += j / (step + 1) + k;
            l ^= m - n * o + p;
            x = x * 0.5 + y;
            sink = new byte[step];
            if ((a & 31) == 0) {
                try {
                    b += rarely(4, c & 0xffff);
                } catch (IllegalStateException expected) {
                    p += text.length() + d;
                }
            }
            table[a & 7] = e;
        }
        return a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + (long) x + text.hashCode();
    }

    static long rotated(int seed) {
        int a = seed, b = 2, c = 3;
        double x = 0.25, y = seed;
        String first = "first", second = "the second";
        for (int step = 0; step < seed % 17; step++) {
            int held = a;
            a = b;
            b = c;
            c = held;
            double kept = x;
            x = y;
            y = kept;
            String swapped = first;
            first = second;
            second = swapped;
        }
        return a + 10L * b + 100L * c + (long) (x * 8 - y) + first.length();
    }

    static int dispatched(int seed, int[] table) {
        int value = seed;
        for (int step = 0; step < 20; step++) {
            switch ((value + table[step & 7]) & 15) {
                case 0: value += 3; break;
                case 1: value *= 5; break;
                case 2: break;
                case 3: value += 3; break;
                case 5: value ^= step; break;
                case 7: return -1;
                case 9: continue;
                case 11: return -1;
                default: value -= step;
            }
            value++;
        }
        return value;
    }
}
