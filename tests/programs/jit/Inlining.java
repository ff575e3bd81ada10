import java.util.function.IntUnaryOperator;

/** Inlined calls keep their meaning as receivers change, as callees start to throw, and in stack traces. */
public class Inlining {
    interface Shape {
        int measure(int scale);
    }

    record Square(int side) implements Shape {
        public int measure(int scale) { return side * side / scale; }
    }

    record Line(int length) implements Shape {
        public int measure(int scale) { return length * scale; }
    }

    record Dot() implements Shape {
        public int measure(int scale) { throw new IllegalStateException("a dot"); }
    }

    static int cleanUps;

    /** Its handler takes only some exceptions, and the rest go on to a caller that has never seen one. */
    static int guarded(Shape shape, int scale) {
        try {
            return shape.measure(scale);
        } catch (ArithmeticException e) {
            return -1;
        } finally {
            cleanUps++;
        }
    }

    static long total(Shape[] shapes, int leastScale) {
        long total = 0;
        for (int i = 0; i < 60_000; i++) {
            try {
                total = total * 3 + guarded(shapes[i % shapes.length], leastScale + i % 500);
            } catch (IllegalStateException e) {
                total += e.getMessage().length();
            }
        }
        return total;
    }

    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    static int inner(int[] values, int index) { return values[index]; }

    static int middle(int[] values, int index) { return inner(values, index) + 1; }

    static int composed(int seed) {
        IntUnaryOperator shift = x -> x + seed;
        return shift.andThen(x -> x * seed).compose(shift).applyAsInt(seed);
    }

    public static void main(String[] args) {
        Shape square = new Square(90), line = new Line(4), dot = new Dot();
        System.out.println("one class: " + total(new Shape[] {square}, 1));
        System.out.println("dividing by zero: " + total(new Shape[] {square}, 0));
        System.out.println("two classes: " + total(new Shape[] {square, line}, 0));
        System.out.println("a third, which throws: " + total(new Shape[] {square, line, line, dot}, 0));
        System.out.println("clean-ups: " + cleanUps);

        int[] values = {1, 2, 3};
        long sum = 0;
        for (int i = 0; i <= 100_000; i++) {
            try {
                sum += middle(values, i / 50_000 * 2 - i % 2 * (i / 50_000)) + depth(i % 7) + composed(i);
            } catch (ArrayIndexOutOfBoundsException e) {
                for (StackTraceElement frame : e.getStackTrace()) {
                    System.out.println("at " + frame.getMethodName() + ":" + frame.getLineNumber());
                }
            }
        }
        System.out.println("sum: " + sum);
    }
}

// also: d8
