package shop;

import java.util.Arrays;
import java.util.concurrent.Callable;

class Expect {
    static void equal(String expected, Object... actual) {
        String found = Arrays.deepToString(actual);
        if (!found.equals("[" + expected + "]")) {
            throw new AssertionError("expected [" + expected + "] but found " + found);
        }
    }

    /** The simple name of what the action throws. */
    static String thrown(Callable<?> action) {
        try {
            return "nothing but " + action.call();
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }
}
