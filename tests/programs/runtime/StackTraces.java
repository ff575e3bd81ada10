// A trace has the same frames, files and lines whether its methods are interpreted, compiled or inlined.
// exit: 1
// stderr: Exception in thread "main" java.lang.IllegalArgumentException: 0
// stderr: at StackTraces.inner(StackTraces.java:11)
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

public class StackTraces {
    static int inner(int x) {
        if (x % 1000 == 0) {
            throw new IllegalArgumentException("" + x);
        }
        return x + 1;
    }

    static int outer(IntUnaryOperator step, int x) {
        return 2 * step.applyAsInt(x);
    }

    public static void main(String[] args) {
        String last = "";
        for (int i = 1; i <= 50_000; i++) {
            try {
                outer(x -> inner(x), i);
            } catch (IllegalArgumentException e) {
                String trace = Arrays.toString(e.getStackTrace());
                if (!trace.equals(last)) {
                    System.out.println(last = trace);
                }
            }
        }
        inner(0);
    }
}
