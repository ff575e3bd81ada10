// Handles whose forms change under compiled code: a class is initialized, a branch stops counting, a handle is
// customized. None of that may happen again and again, with a new class each time.
// stats default: classes_loaded <= 1200
// stats eager: classes_loaded <= 1200
// skip: gc
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;

public class ChangingForms {
    static final MethodHandle ADD = find(ChangingForms.class, "add"), MIX = find(ChangingForms.class, "mix");
    static final MethodHandle DOUBLE = find(Late.class, "twice");
    static final MutableCallSite SITE = new MutableCallSite(ADD);
    static final SwitchPoint POINT = new SwitchPoint();
    static final MethodHandle THROUGH_SITE = SITE.dynamicInvoker(), GUARDED = POINT.guardWithTest(ADD, MIX);
    static final int TURNS = 60_000;

    static int add(int x) { return x + 7; }
    static int mix(int x) { return x * 31 ^ 5; }
    static int doubled(int x) throws Throwable { return (int) DOUBLE.invokeExact(x); }

    /** Its handle keeps the form that initializes it for as long as this runs, which is until the caller is compiled. */
    static class Late {
        static int early;

        static {
            try {
                for (int turn = 0; turn < 3 * TURNS; turn++) early += doubled(turn);
            } catch (Throwable thrown) {
                throw new AssertionError(thrown);
            }
        }

        static int twice(int x) { return 2 * x + 1; }
    }

    static MethodHandle find(Class<?> holder, String name) {
        try {
            return MethodHandles.lookup().findStatic(holder, name, methodType(int.class, int.class));
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    static int call(MethodHandle handle, int x) throws Throwable { return (int) handle.invokeExact(x); }

    public static void main(String[] args) throws Throwable {
        MethodHandle[] unknown = {DOUBLE, MIX};
        int x = 1;
        for (int turn = 0; turn < TURNS; turn++) x = (int) MIX.invokeExact(x);
        System.out.println("constant " + x);
        for (int turn = 0; turn < TURNS; turn++) {
            if (turn == TURNS / 2) SITE.setTarget(MIX);
            if (turn == TURNS / 3) SwitchPoint.invalidateAll(new SwitchPoint[] {POINT});
            x = (int) THROUGH_SITE.invokeExact(x) + (int) GUARDED.invokeExact(turn);
        }
        System.out.println("retargeted " + x);
        for (int turn = 0; turn < TURNS; turn++) x = doubled(x) ^ call(unknown[turn & 1], turn);
        System.out.println("the same handle, constant and not " + x + " " + Late.early);
    }
}
