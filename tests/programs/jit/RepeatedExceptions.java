// Exceptions that are made again and again each get their own identity, message and stack, whatever was made before.
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

public class RepeatedExceptions {
    static final Object[] VALUES = {null, "text", 1L, 7};
    static final Map<String, Integer> SEEN = new TreeMap<>();
    static Throwable last;

    static Throwable fail(int kind, int operand) {
        try {
            int[] few = new int[2 + operand / 2];
            Object[] strings = new String[1];
            switch (kind) {
                case 0 -> few[0] = (Integer) VALUES[operand % 3];
                case 1 -> few[0] = few[4 + operand];
                case 2 -> few[0] /= few[1];
                case 3 -> strings[0] = VALUES[2 + operand % 2];
                default -> throw operand % 2 == 0 ? new IllegalStateException("even") : new Custom();
            }
            return null;
        } catch (RuntimeException e) {
            return e;
        }
    }

    static class Custom extends RuntimeException {}

    static Throwable left(int kind, int operand) {
        return fail(kind, operand);
    }

    static Throwable right(int kind, int operand) {
        return fail(kind, operand);
    }

    static Throwable descend(int depth, boolean isLeft, int kind, int operand) {
        if (depth > 0) {
            return descend(depth - 1, isLeft, kind, operand);
        }
        return isLeft ? left(kind, operand) : right(kind, operand);
    }

    static void note(Throwable e, int depth, boolean isLeft, int kind, int operand) {
        StackTraceElement[] trace = e.getStackTrace();
        boolean isFresh = e != last && e.getCause() == null && e.getSuppressed().length == 0;
        boolean isOwn = trace.length == 4 + depth && trace[1].getMethodName().equals(isLeft ? "left" : "right");
        // The messages of these are not HotSpot's.
        String message = e instanceof NullPointerException ? "" : String.valueOf(e.getMessage()).replaceAll(" \\(.*", "");
        SEEN.merge(kind + " " + operand + " " + e.getClass().getSimpleName() + " " + message + " " + trace[0] + " " + isFresh + " " + isOwn, 1, Integer::sum);
        e.addSuppressed(new Error());
        e.setStackTrace(Arrays.copyOf(trace, 1));
        last = e;
    }

    public static void main(String[] args) {
        Throwable[] made = new Throwable[6];
        for (int round = 0; round < 1200; round++) {
            int kind = round % 5, operand = round / 5 % 4, depth = round / 20 % 3;
            for (int i = 0; i < made.length; i++) {
                made[i] = descend(depth + i / 5, i != 3, kind, i == 4 ? 3 - operand : operand);
            }
            for (int i = 0; i < made.length; i++) {
                note(made[i], depth + i / 5, i != 3, kind, i == 4 ? 3 - operand : operand);
            }
        }
        SEEN.forEach((text, count) -> System.out.println(text + " " + count));
    }
}
