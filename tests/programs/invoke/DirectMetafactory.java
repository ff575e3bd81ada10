import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.*;
import java.util.function.*;

/** The classes that LambdaMetafactory spins for a direct caller. */
public class DirectMetafactory extends Random {
    private static String secret() {
        return "from the nest";
    }

    @Override
    protected int next(int bits) {
        return -bits;
    }

    static Object link(Class<?> face, String name, MethodType erased, MethodHandle target, Object... captured) throws Throwable {
        MethodType factory = MethodType.methodType(face, target.type().parameterList().subList(0, captured.length));
        MethodType shape = target.type().dropParameterTypes(0, captured.length);
        return LambdaMetafactory.metafactory(MethodHandles.lookup(), name, factory, erased, target, shape)
                .getTarget()
                .invokeWithArguments(captured);
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        Lookup here = MethodHandles.lookup();
        MethodType intToInt = MethodType.methodType(int.class, int.class), get = MethodType.methodType(Object.class);
        DirectMetafactory random = new DirectMetafactory();

        MethodHandle inherited = here.findVirtual(Random.class, "next", intToInt);
        IntUnaryOperator dispatching = (IntUnaryOperator) link(IntUnaryOperator.class, "applyAsInt", intToInt, inherited, random);
        int sum = 0;
        for (int i = 0; i < 10_000; i++) sum += dispatching.applyAsInt(2);
        System.out.println("protected: " + sum);

        MethodHandle hidden = here.findStatic(DirectMetafactory.class, "secret", MethodType.methodType(String.class));
        System.out.println("private: " + ((Supplier<String>) link(Supplier.class, "get", get, hidden)).get());
    }
}
