import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;

/** Each method named `through…` uses a constant handle. Those that Java cannot express are in `Sites.smali`. */
public class Handles {
    static final MethodHandle TRIPLE, WIDENED, PLUS, GET, CREATE, COMBINED, GUARDED, LATE, SITE;
    static final VarHandle VALUE, TOTAL, ELEMENT = MethodHandles.arrayElementVarHandle(int[].class);
    static final Handles ONE = new Handles(1);
    static final int[] CELLS = new int[8];
    static int total;
    int value;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodType unary = methodType(int.class, int.class);
            TRIPLE = lookup.findStatic(Handles.class, "triple", unary);
            WIDENED = TRIPLE.asType(methodType(long.class, short.class));
            PLUS = lookup.findVirtual(Handles.class, "plus", unary);
            GET = lookup.findGetter(Handles.class, "value", int.class);
            CREATE = lookup.findConstructor(Handles.class, methodType(void.class, int.class));
            COMBINED = MethodHandles.filterReturnValue(PLUS.bindTo(ONE), TRIPLE);
            GUARDED = MethodHandles.guardWithTest(
                    lookup.findStatic(Handles.class, "isOdd", methodType(boolean.class, int.class)), TRIPLE, COMBINED);
            LATE = lookup.findStatic(Late.class, "negate", unary);
            SITE = link(lookup, "triple", unary).dynamicInvoker();
            VALUE = lookup.findVarHandle(Handles.class, "value", int.class);
            TOTAL = lookup.findStaticVarHandle(Handles.class, "total", int.class);
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    static class Late {
        static final long START = System.nanoTime();

        static int negate(int x) { return -x; }
    }

    Handles(int value) { this.value = value; }

    int plus(int x) { return value + x; }

    static int triple(int x) { return 3 * x; }

    static boolean isOdd(int x) { return (x & 1) != 0; }

    static CallSite link(MethodHandles.Lookup caller, String name, MethodType type) throws ReflectiveOperationException {
        return new ConstantCallSite(caller.findStatic(Handles.class, name, type));
    }

    static int throughStatic(int x) throws Throwable { return (int) TRIPLE.invokeExact(x); }
    static int throughVirtual(int x) throws Throwable { return (int) PLUS.invokeExact(ONE, x); }
    static int throughNewAndGetter(int x) throws Throwable { return (int) GET.invokeExact((Handles) CREATE.invokeExact(x)); }
    static int throughConversion(int x) throws Throwable { return (int) (long) WIDENED.invokeExact((short) x); }
    static int throughCombinator(int x) throws Throwable { return (int) COMBINED.invokeExact(x); }
    static int throughGuard(int x) throws Throwable { return (int) GUARDED.invokeExact(x); }
    static int throughLateClass(int x) throws Throwable { return (int) LATE.invokeExact(x); }
    static int throughInvoker(int x) throws Throwable { return (int) SITE.invokeExact(x); }
    static int throughField(int x) { return (int) VALUE.getVolatile(ONE) + x; }
    static int throughStaticField(int x) { return (int) TOTAL.getAndAdd(x); }
    static int throughElement(int x) { return ELEMENT.compareAndSet(CELLS, x & 7, x - 8, x) ? 1 : 0; }

    public static void main(String[] args) throws Throwable {
        long sum = 0;
        for (int x = 0; x < 3000; x++) {
            sum += throughStatic(x) + throughVirtual(x) + throughNewAndGetter(x) + throughConversion(x);
            sum += throughCombinator(x) + throughGuard(x) + throughLateClass(x) + throughInvoker(x);
            sum += throughField(x) + throughStaticField(x) + throughElement(x);
        }
        System.out.println(sum);
    }
}
