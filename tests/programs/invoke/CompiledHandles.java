// Hot calls of handles that are inexact, not constant, in a loop, or behind a site that changes again and again.
// stats default: deoptimizations <= 100
// skip: gc
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;

public class CompiledHandles {
    static final int TURNS = 40_000;
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final MethodHandle STEP, LOOP;
    static final VarHandle TOTAL;
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 0));
    static final MethodHandle THROUGH_SITE = SITE.dynamicInvoker();

    static {
        try {
            STEP = LOOKUP.findStatic(CompiledHandles.class, "step", methodType(long.class, long.class, int.class, long.class));
            LOOP = MethodHandles.countedLoop(MethodHandles.constant(int.class, 5), MethodHandles.identity(long.class), STEP);
            TOTAL = LOOKUP.findVarHandle(CompiledHandles.class, "total", long.class);
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    long total;

    static long step(long sum, int turn, long seed) { return sum * 3 + turn ^ seed; }

    private double wide(int a, long b, int c, int d, int e, int f, long g, double h) { return total + a + b + c + d + e + f + g * h; }

    static long inexact(CompiledHandles holder, int turn) throws Throwable {
        TOTAL.set(holder, turn);
        TOTAL.getAndAdd(holder, (short) turn);
        return (long) STEP.invoke(turn, turn, turn) + (Long) STEP.invoke((Object) 1L, (byte) turn, 2) + (long) LOOP.invoke(turn);
    }

    static double unknown(MethodHandle handle, VarHandle field, CompiledHandles holder, int turn) throws Throwable {
        try {
            return (double) handle.invoke(holder, turn, 2, 3, 4, 5, 6, 7, 0.5f) + (long) field.get(holder);
        } catch (NullPointerException expected) {
            return -1;
        }
    }

    /** The caller's frame is still running when the site changes. */
    static long retargeted(int period) throws Throwable {
        long sum = 0;
        for (int turn = 0; turn < 5 * TURNS; turn++) {
            if (turn % period == 0) SITE.setTarget(MethodHandles.constant(int.class, turn));
            sum = sum * 31 + (int) THROUGH_SITE.invokeExact();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        CompiledHandles holder = new CompiledHandles();
        long sum = 0;
        for (int turn = 0; turn < TURNS; turn++) sum = sum * 31 + inexact(holder, turn) + holder.total;
        System.out.println("inexact " + sum);

        double mixed = 0;
        for (int turn = 0; turn < TURNS; ) {
            // Each is dropped before it has been called often enough to get a form of its own.
            MethodHandle wide = LOOKUP.findSpecial(CompiledHandles.class, "wide",
                methodType(double.class, int.class, long.class, int.class, int.class, int.class, int.class, long.class, double.class),
                CompiledHandles.class);
            for (int use = 0; use < 100; use++, turn++) {
                mixed += unknown(turn % 9001 == 9000 ? null : wide, TOTAL, turn % 7001 == 7000 ? null : holder, turn);
            }
        }
        System.out.println("not constant " + mixed);
        System.out.println("retargeted " + retargeted(70_000) + " " + retargeted(500) + " " + retargeted(500));
    }
}
