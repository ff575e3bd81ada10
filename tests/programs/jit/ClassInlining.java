// Each kind of root and of use, in loops that would allocate some 100 MB if the objects were made.
// stats eager: allocated_bytes <= 8000000
// skip: gc
// also: d8 r8
import java.util.Iterator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

public class ClassInlining {
    static final int TURNS = 200_000;

    static class Base {
        int total;

        Base(int total) { this.total = total; }
    }

    static final class Sum extends Base implements IntUnaryOperator {
        Sum(int start) { super(start * 3); }

        Sum plus(int term) {
            total += term;
            return this;
        }

        public int applyAsInt(int x) { return total ^ x; }
    }

    static final class Larger implements IntBinaryOperator {
        static final Larger INSTANCE = new Larger();

        public int applyAsInt(int x, int y) { return x > y ? x : y; }
    }

    record Range(int from, int to) implements Iterable<Integer> {
        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                int next = from;

                public boolean hasNext() { return next < to; }

                public Integer next() { return next++; }
            };
        }
    }

    record Point(long x, long y) {
        Point moved(long by) { return new Point(y + by, x); }
    }

    static class Announced {
        static { System.out.println("initialized, though no instance is kept"); }

        int value;
    }

    static void ignore(Object object) {}

    static int fold(int x, IntBinaryOperator operator) { return operator.applyAsInt(operator.applyAsInt(x, 5), x >> 3); }

    static void check(String name, IntUnaryOperator body) {
        int hash = 0;
        for (int turn = 0; turn < TURNS; turn++) hash = hash * 31 + body.applyAsInt(turn);
        System.out.println(name + " " + hash);
    }

    public static void main(String[] args) {
        check("constructors and this", n -> new Sum(n).plus(1).plus(n).applyAsInt(7));
        check("ignored, tested, cast and locked", n -> {
            Object sum = new Sum(n);
            ignore(sum);
            synchronized (sum) {
                return sum != null && sum instanceof Base ? ((IntUnaryOperator) sum).applyAsInt(n) : -1;
            }
        });
        check("singletons", n -> fold(n, Larger.INSTANCE) + fold(n, (x, y) -> x - y));
        check("captures", n -> {
            IntUnaryOperator inner = x -> x * n;
            return fold(n, (x, y) -> inner.applyAsInt(x) + y);
        });
        check("iterator and boxes", n -> {
            int sum = 0;
            for (int each : new Range(n, n + n % 4)) sum += each;
            return sum;
        });
        check("merged and then written", n -> {
            Base base = n % 3 == 0 ? new Base(n) : new Base(-n);
            base.total += n % 5;
            return base.total;
        });
        check("carried round a loop", n -> {
            Point point = new Point(n, 1);
            for (int step = 0; step < n % 6; step++) point = point.moved(step);
            return (int) (point.x() * 7 + point.y());
        });
        check("small array", n -> {
            int[] pair = {n, n >> 1};
            pair[0] ^= pair[1];
            return pair[0] + pair.length;
        });
        check("late initializer", n -> n < TURNS / 2 ? n : new Announced().value);
    }
}
