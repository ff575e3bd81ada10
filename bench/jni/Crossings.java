import java.util.function.IntUnaryOperator;

/** Prints the best nanoseconds for each kind of call through JNI. */
public class Crossings {
    private static final int ROUNDS = 20, CALLS = 1_000_000;

    int step = 1;

    static native int add(int a, int b);
    native int addIfGiven(int a, Object given);

    static native int callStatic(int count);
    native int callVirtual(int count);
    native int readField(int count);
    static native int readRegion(int[] ones, int count);
    static native int readCritical(int[] ones, int count);
    static native int readString(String text, int count);

    static int addInJava(int a, int b) {
        return a + b;
    }

    int addStep(int a) {
        return a + step;
    }

    static int outStatic(int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum = add(sum, 1);
        }
        return sum;
    }

    int outWithObjects(int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum = addIfGiven(sum, this);
        }
        return sum;
    }

    static void measure(String name, IntUnaryOperator round) {
        long best = Long.MAX_VALUE;
        for (int i = 0; i < ROUNDS; i++) {
            long start = System.nanoTime();
            if (round.applyAsInt(CALLS) != CALLS) {
                throw new AssertionError(name);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(name + "\t" + (double) best / CALLS);
    }

    public static void main(String[] args) {
        System.load(args[0]);
        Crossings crossings = new Crossings();
        int[] ones = {1, 1, 1, 1};
        measure("Java to C, static", Crossings::outStatic);
        measure("Java to C, with objects", crossings::outWithObjects);
        measure("C to Java, static", Crossings::callStatic);
        measure("C to Java, virtual", crossings::callVirtual);
        measure("GetIntField", crossings::readField);
        measure("GetIntArrayRegion", count -> readRegion(ones, count));
        measure("A critical region", count -> readCritical(ones, count));
        measure("GetStringUTFChars", count -> readString("1 short string", count));
    }
}
