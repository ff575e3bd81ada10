// An exception's class, or another of the library's, that is first used with no heap or stack left works later.
// options: -Xmx8m
// skip: gc
import java.util.ArrayList;
import java.util.List;

public class FirstUseWithNoRoom {
    static Object[] ballast;
    static Object text = "text";
    static int zero;
    static final Object[] STRINGS = new String[1];
    static final List<Object> NOTHING = new ArrayList<>();
    /** Kept, so that the errors themselves leave no room either. */
    static final Throwable[] KEPT = new Throwable[64];
    static int kept;

    static class Plain {
        static int count;
        static final String NAME = "plain";
    }

    static void fillHeap() {
        for (int length = 1 << 16; length > 0; length /= 2) {
            try {
                while (true) {
                    Object[] block = new Object[length];
                    block[0] = ballast;
                    ballast = block;
                }
            } catch (OutOfMemoryError full) {
                KEPT[kept++] = full;
            }
        }
    }

    static final int KINDS = 13;

    static Throwable provoke(int kind) {
        try {
            switch (kind) {
                case 0 -> text = (Integer) text;
                case 1 -> zero = 1 / zero;
                case 2 -> STRINGS[1] = null;
                case 3 -> STRINGS[0] = NOTHING;
                case 4 -> text = new int[zero - 1];
                case 5 -> STRINGS[0].hashCode();
                case 6 -> NOTHING.notify();
                case 7 -> Class.forName("Absent");
                case 8 -> Thread.sleep(-1);
                case 9 -> NOTHING.iterator().next();
                case 10 -> Integer.parseInt("x");
                case 11 -> Plain.count++;
                default -> System.arraycopy(STRINGS, 0, new int[1], 0, 1);
            }
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    public static void main(String[] args) {
        fillHeap();
        for (int round = 0; round < 2 * KINDS; round++) {
            KEPT[kept++] = provoke(round % KINDS);
        }
        ballast = null;
        for (int kind = 0; kind < KINDS; kind++) {
            Throwable thrown = provoke(kind);
            System.out.println(thrown == null ? Plain.NAME : thrown.getClass().getName());
        }
        System.out.println(atEndOfStack());
    }

    /** Each level on the way back has a little more room, so the initializers overflow at every step of theirs. */
    static String atEndOfStack() {
        try {
            return atEndOfStack();
        } catch (StackOverflowError overflow) {
            return new java.math.BigDecimal("1.50").stripTrailingZeros().toString();
        }
    }
}
