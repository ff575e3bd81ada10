/** Compiled code that has never seen an exception catches an overflow, and has its whole stack again. */
public class OverflowCaughtLate {
    static int dive(int remaining) {
        return remaining == 0 ? 0 : dive(remaining - 1) + 1;
    }

    static int diveOrRecover(int depth) {
        try {
            return dive(depth);
        } catch (StackOverflowError overflow) {
            return -dive(5000);
        }
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int round = 0; round < 20_000; round++) sum += diveOrRecover(20);
        System.out.println(sum + " " + diveOrRecover(Integer.MAX_VALUE));
    }
}
