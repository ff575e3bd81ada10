import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

// A reference to a signature-polymorphic method calls it with the types of the functional interface.
public class HandleReferences {
    interface OfObject { Object call(Object value) throws Throwable; }
    interface OfArray { Object call(Object[] values) throws Throwable; }
    interface OfInt { Object call(int value) throws Throwable; }
    interface Swap { boolean call(HandleReferences holder, int expected, int next); }

    int count = 3;

    public static void main(String[] args) throws Throwable {
        MethodHandle identity = MethodHandles.identity(Object.class);
        OfObject loose = identity::invoke, exact = identity::invokeExact;
        OfArray whole = identity::invoke;
        OfInt boxing = identity::invoke;
        System.out.println(loose.call("a") + " " + exact.call("b") + " " + boxing.call(5));
        System.out.println(whole.call(new String[] {"c"}).getClass().getName());

        VarHandle count = MethodHandles.lookup().findVarHandle(HandleReferences.class, "count", int.class);
        HandleReferences holder = new HandleReferences();
        OfObject read = count::get;
        Swap swap = count::compareAndSet;
        System.out.println(swap.call(holder, 3, 4) + " " + read.call(holder));
    }
}
