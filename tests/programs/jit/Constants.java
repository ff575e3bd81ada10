// What compiled code takes for constant, and the loads and stores that it leaves out.
import java.util.function.IntUnaryOperator;

public class Constants {
    record Scale(int factor) {}

    static final class Holder {
        int value;
        volatile int shared;
    }

    /** Its initializer runs a method until that is compiled, and only then sets the field that the method reads. */
    static class Early {
        static final long BEFORE = total();
        static final int STEP = Integer.parseInt("3");

        static int step() { return STEP; }

        static long total() {
            long total = 0;
            for (int n = 0; n < 50_000; n++) total += step();
            return total;
        }
    }

    static final Scale SCALE = new Scale(7);
    static final Integer BOX = 1234;
    static final Holder HOLDER = new Holder();
    static final int[] TABLE = {1, 2};
    static final IntUnaryOperator SHIFT = shiftBy(5);

    static IntUnaryOperator shiftBy(int distance) { return x -> x << distance; }

    static int trustedAndNot(int n) { return SCALE.factor() * n + BOX + SHIFT.applyAsInt(n) + HOLDER.value + TABLE[1]; }

    static int aliased(Holder first, Holder second, int[] left, int[] right, int n) {
        first.value = n;
        second.value = first.value + 1;
        left[0] = first.value;
        right[n & 1] = 9;
        first.shared = left[0];
        return first.value + second.shared + left[0];
    }

    static int overwritten(Holder holder, int n) {
        try {
            holder.value = 1;
            holder.value = 100 / (n % 1000);
        } catch (ArithmeticException e) {
            return -holder.value;
        }
        return holder.value;
    }

    public static void main(String[] args) {
        System.out.println("while initializing: " + Early.BEFORE + ", afterwards: " + Early.total());
        long[] sums = new long[3];
        Holder one = new Holder(), other = new Holder();
        int[] left = new int[2], right = new int[2];
        for (int n = 1; n <= 30_000; n++) {
            if (n % 10_000 == 0) HOLDER.value = TABLE[1] = n;
            sums[0] = sums[0] * 3 + trustedAndNot(n);
            sums[1] = sums[1] * 3 + aliased(one, n > 20_000 ? one : other, left, n % 3 == 0 ? left : right, n);
            sums[2] = sums[2] * 3 + overwritten(other, n);
        }
        System.out.println(java.util.Arrays.toString(sums));
    }
}
