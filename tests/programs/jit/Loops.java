// also: d8 r8
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Loops that are compiled while their bounds are harmless, and then given bounds that are empty, too long,
 * or about to wrap round. Each prints one checksum of its results, its exceptions and what it left in memory.
 */
public class Loops {
    interface Loop { long run(int[] a, int[] b, int from, int to); }

    static final class Cell { int value; Cell next; }
    static final class Late { static final int[] TABLE = {3, 1, 4}; }

    static final int MIN = Integer.MIN_VALUE, MAX = Integer.MAX_VALUE, SIZE = 150;
    static final int[][] EDGES = {
        {0, 0}, {5, 3}, {0, 1}, {1, SIZE}, {0, SIZE}, {0, SIZE + 1}, {-1, 9}, {SIZE, SIZE}, {-7, -7}, {3, MAX},
        {MAX - 5, MAX}, {MAX, MIN}, {MIN, MIN + 2}, {0, MIN}, {MIN, MAX}, {2, 77}, {0, -1}, {0, 1 << 16},
    };

    static void check(String name, Loop loop) {
        long sum = 0;
        for (int[] edge : EDGES) {
            for (int round = 0; round < 12; round++) sum = sum * 31 + attempt(loop, 2 + round % 3, 140 - round, round % 4);
            for (int arrays = 0; arrays < 5; arrays++) sum = sum * 31 + attempt(loop, edge[0], edge[1], arrays);
        }
        System.out.println(name + " " + Long.toHexString(sum));
    }

    static long attempt(Loop loop, int from, int to, int arrays) {
        int[] a = new int[SIZE];
        Arrays.setAll(a, i -> i * 0x9e3779b9);
        int[] b = arrays == 4 ? null : arrays == 3 ? a : a.clone();
        long result;
        try {
            result = loop.run(a, b, from, to);
        } catch (IndexOutOfBoundsException e) {
            result = e.getMessage().hashCode();
        } catch (NullPointerException | ArithmeticException e) {
            result = e.getClass().getName().hashCode();
        }
        return (result * 31 + Arrays.hashCode(a)) * 31 + Arrays.hashCode(b);
    }

    public static void main(String[] args) {
        check("up", (a, b, from, to) -> { int i = from; for (; i < to; i++) b[i] = a[i] + i; return i; });
        check("inclusive", (a, b, from, to) -> { int i = from; for (; i <= to; i++) b[i] ^= a[i - 1]; return i; });
        check("down", (a, b, from, to) -> { for (int i = to - 1; i >= from; i--) b[i + 1] = a[i] * 3; return 0; });
        check("until equal", (a, b, from, to) -> { long s = 0; for (int i = from; i != to; i++) s += a[i]; return s; });
        check("by three", (a, b, from, to) -> { int i = from; for (; i < to; i += 3) b[i + 2] = a[i]; return i; });
        check("down by four", (a, b, from, to) -> { int i = to; for (; i > from; i -= 4) b[i - 1] += a[i / 2]; return i; });
        check("tested last", (a, b, from, to) -> { int i = from; do { b[i] -= a[i]; } while (++i < to); return i; });
        check("count down", (a, b, from, to) -> { int n = to - from; while (n-- > 0) b[from++] = a[n]; return from; });
        check("mirrored", (a, b, from, to) -> { for (int i = from; i < to; i++) b[SIZE - 1 - i] = a[i]; return 0; });
        check("strided", (a, b, from, to) -> { int s = 0; for (int i = 0; i < to / 4; i++) s += a[i * from]; return s; });
        check("wrapping index", (a, b, from, to) -> { int s = 0; for (int i = from; i < to; i++) s += a[(i << 30) * 4 + i]; return s; });
        check("two counters", (a, b, from, to) -> { for (int i = from, j = 0; i < to; i += 4, j += 3) b[j] = a[i]; return 0; });
        check("some trips", (a, b, from, to) -> { for (int i = from; i < to; i++) if (a[i] < 0) b[i - 2]++; return 0; });
        check("search", (a, b, from, to) -> { for (int i = from; i < to; i++) if (a[i] >>> 25 == 3) return i; return -1; });
        check("pivot", (a, b, from, to) -> { for (int i = from; i < to; i++) b[i] -= a[3] * a[i]; return 0; });
        check("divisor", (a, b, from, to) -> { for (int i = 0; i < 100; i++) a[i] /= from; return 0; });
        check("reciprocal", (a, b, from, to) -> { a[0] = MIN; a[1] = MAX; a[2] = -to; for (int i = 0; i < 99; i++) { b[i + 50] = a[i] % to; a[i] /= to; } return 0; });
        check("suddenly long", (a, b, from, to) -> { int s = 0; for (int i = 0; i < (to == MAX ? 300_000 : to & 31); i++) s ^= i * from; return s; });
        check("flag", (a, b, from, to) -> { for (int i = from; i < to; i++) if ((to & 1) == 0) a[i]++; else b[i] = i; return 0; });
        check("triangle", (a, b, from, to) -> { for (int i = from; i < Math.min(to, 200); i++) for (int j = i + 1; j < SIZE; j++) b[j] += a[i]; return 0; });
        check("short", (a, b, from, to) -> { int s = 0; for (int i = 0; i < 4; i++) { if (a[to + i] > from) break; s += b[from + i]; } return s; });
        check("strips", (a, b, from, to) -> { int s = 0; for (int i = from; i < from + (to & 0x3fff) * 3; i++) s += i ^ i >> 3; return s; });
        check("strips down", (a, b, from, to) -> { int s = 0, i = from + 9000; do { s = s * 3 + i; } while (i-- > from && from < MAX - 9000); return s; });
        check("initializer", (a, b, from, to) -> { for (int i = from; i < to; i++) a[i] += to == 1 ? Late.TABLE[i] : 1; return 0; });
        check("caught", (a, b, from, to) -> {
            int s = 0;
            for (int i = from; i < Math.min(to, from + 200); i++) {
                try { s += b[i]; } catch (RuntimeException e) { s--; }
            }
            return s;
        });
        check("fields", (a, b, from, to) -> {
            Cell[] cells = {new Cell(), new Cell()};
            Cell x = cells[0], y = cells[to & 1];
            try {
                for (int i = from; i < to; i++) { x.value += a[i]; y.value ^= i; }
            } finally {
                a[0] = x.value + y.value;
            }
            return 0;
        });
        check("list", (a, b, from, to) -> {
            List<Integer> list = new ArrayList<>();
            for (int i = from; i < to; i++) list.add(a[i]);
            long s = 0;
            for (int element : list) s = s * 7 + element;
            return s;
        });
    }
}
