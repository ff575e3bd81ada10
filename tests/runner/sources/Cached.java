import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;

/** Its argument is how often `step` is called. */
public class Cached {
    static class Base {
        public String toString() {
            return "first";
        }
    }

    static class Derived extends Base {}

    static Base widen(Derived derived) {
        return derived;
    }

    static long step(long x) {
        return x % 3 == 0 ? x / 3 + 7 : x * 5 + 1;
    }

    public static void main(String[] args) throws Exception {
        AtomicLong sum = new AtomicLong();
        LongUnaryOperator step = Cached::step;
        for (int i = 0, calls = args.length == 0 ? 10 : Integer.parseInt(args[0]); i < calls; i++) {
            sum.addAndGet(step.applyAsLong(i));
        }
        System.out.println(widen(new Derived()));
        if (args.length != 0) {
            // The compiler has a thread of its own, and no way to be waited for.
            Thread.sleep(1500);
        }
    }
}
