// A call site whose target is written behind the library's back is followed in every tier.
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import sun.misc.Unsafe;

public class ForcedTarget {
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 1));
    static final MethodHandle CALL = SITE.dynamicInvoker();

    static int call() throws Throwable {
        return (int) CALL.invokeExact();
    }

    static int sum() throws Throwable {
        int sum = 0;
        for (int i = 0; i < 1000; i++) {
            sum += call();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(sum());
        var field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long offset = unsafe.objectFieldOffset(CallSite.class.getDeclaredField("target"));
        for (int value = 2; value < 4; value++) {
            unsafe.putObject(SITE, offset, MethodHandles.constant(int.class, value));
            System.out.println(sum());
        }
    }
}
