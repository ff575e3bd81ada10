// Recursion that wraps an overflow at every level fits in a small heap. The traces at both ends are whole.
// options: -Xmx256m
// skip: gc
import java.lang.reflect.InvocationTargetException;

public class OverflowCascade {
    public static void reflect() throws Exception {
        OverflowCascade.class.getMethod("reflect").invoke(null);
    }

    static void wrap() {
        try {
            wrap();
        } catch (StackOverflowError | IllegalStateException cause) {
            throw new IllegalStateException("wrapped", cause);
        }
    }

    static void describe(Throwable outermost) {
        Throwable root = outermost;
        while (root.getCause() != null) root = root.getCause();
        StackTraceElement[] trace = outermost.getCause().getStackTrace();
        System.out.println(root + " " + root.getStackTrace().length + " " + trace[trace.length - 1].getMethodName());
    }

    static int deepTrace(int left) {
        return left == 0 ? new Exception().getStackTrace().length : deepTrace(left - 1);
    }

    public static void main(String[] args) throws Exception {
        try {
            reflect();
        } catch (InvocationTargetException wrapped) {
            describe(wrapped);
        }
        try {
            wrap();
        } catch (IllegalStateException wrapped) {
            describe(wrapped);
        }
        int shortest = Integer.MAX_VALUE;
        for (int round = 0; round < 200; round++) shortest = Math.min(shortest, deepTrace(8000));
        System.out.println(shortest);
    }
}
