import java.util.function.IntBinaryOperator;

public class Guest {
    static final Object LOCK = new Object();
    static final int[] TABLE = {1};
    static final ThreadLocal<int[]> CALLS = ThreadLocal.withInitial(() -> new int[1]);
    static volatile boolean cleanedUp;
    static int counter;

    private long weight;
    String label;

    Guest(long weight) { this.weight = weight; }
    Guest(String label) { this.label = label; }

    long heavier(int by) { return weight + by; }

    static class Heavy extends Guest {
        Heavy() { super(1000); }
        long heavier(int by) { return super.heavier(by) * 2; }
    }

    static int add(int a, int b) { return a + b; }
    static double mix(boolean z, byte b, char c, short s, int i, long j, float f, double d) { return z ? d + b + c + s + i + j + f : 0; }
    static String scale(int x) { return "int"; }
    static String scale(long x, String unit) { return x + unit; }
    static byte[] reversed(byte[] bytes) { return bytes == null ? null : new byte[] {bytes[1], bytes[0]}; }
    static int next() { return ++counter; }
    static int callsOnThisThread() { return ++CALLS.get()[0]; }
    static int first() { return TABLE[0]; }

    static void fail() { throw new IllegalStateException("outer", new ArithmeticException("inner")); }
    static void exit(int status) { System.exit(status); }
    static void greet() { System.out.println("hello " + System.getProperty("who") + " " + new java.util.Scanner(System.in).next()); }
    static int recurse(int depth) { return recurse(depth + 1) + 1; }
    static int hoard(int megabytes) { return new byte[megabytes << 20].length; }

    static void churn() {
        for (int i = 0; i < 100_000; i++) {
            TABLE[0] += new int[20].length - 20;
        }
        System.gc();
    }

    static native int fromHost(int x);
    static int price(int x) { return x; }
    static int total(int count) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            total += price(1) + first() - 1;
        }
        return total;
    }

    static String askHost(int x) {
        try {
            return "" + fromHost(x);
        } catch (Throwable e) {
            return e.toString();
        }
    }

    /** Loops that call the host. */
    static class Hot {
        static native float mixed(boolean z, byte b, double d, char c, float f, long j, int i);
        static native double floats(float a, double b, double c, double d, double e, double f);
        static native long eight(int a, long b, int c, int d, int e, int f, long g, int h);
        static native double ten(double a, double b, double c, double d, double e, double f, double g, double h, float i, double j);
        native String join(String text, int turn);

        static String passAll(int n) {
            return mixed(true, (byte) -2, 0.5, '\uffff', 1.5f, -1L << 40, n)
                + " " + floats(1, 2, 3, 4, 5, n) + " " + eight(1, 2, 3, 4, 5, 6, 7, n) + " " + ten(1, 2, 3, 4, 5, 6, 7, 8, 9, n);
        }

        static int joinAll(int turns) {
            int matches = 0;
            for (int turn = 0; turn < turns; turn++) {
                String text = "t" + turn;
                matches += new Hot().join(text, turn).equals(text + turn) ? 1 : 0;
            }
            return matches;
        }

        static long sum(int turns) {
            long sum = 0;
            for (int turn = 0; turn < turns; turn++) {
                try {
                    sum += fromHost(turn);
                } catch (ArithmeticException e) {
                    sum -= 1000;
                }
            }
            return sum;
        }
    }

    static int fold(IntBinaryOperator operator) { return operator.applyAsInt(operator.applyAsInt(1, 2), 3); }

    static void spin() {
        synchronized (LOCK) {
            while (true) {
                try {
                    while (true) {}
                } catch (Throwable e) {
                    cleanedUp = true;
                }
            }
        }
    }

    public static void main(String[] arguments) { spin(); }

    static void waitForever() throws InterruptedException {
        synchronized (LOCK) {
            LOCK.wait();
        }
    }

    static boolean lock() {
        synchronized (LOCK) {
            return cleanedUp;
        }
    }

    /** Returns how many it could start. Half of them spin, and half sleep. */
    static int startThreads(int count) {
        for (int i = 0; i < count; i++) {
            boolean spins = i % 2 == 0;
            try {
                new Thread(() -> {
                    while (true) {
                        if (!spins) {
                            java.util.concurrent.locks.LockSupport.park();
                        }
                    }
                }).start();
            } catch (OutOfMemoryError e) {
                return i;
            }
        }
        return count;
    }
}
