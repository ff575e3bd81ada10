import java.lang.invoke.*;
import java.util.function.Supplier;

/** A method reference has the access of the class that it is written in, even where its loader splits a package. */
public class ProtectedAcrossLoaders extends ClassLoader {
    public static class Base {
        protected String name() {
            return "inherited";
        }
    }

    public static class Derived extends Base implements Supplier<String> {
        public String get() {
            Supplier<String> reference = this::name;
            return reference.get();
        }
    }

    abstract static class Unfinished implements Runnable {
        static Object superCall() throws ReflectiveOperationException {
            return MethodHandles.lookup().findSpecial(Runnable.class, "run", MethodType.methodType(void.class), Unfinished.class);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] file = getSystemResourceAsStream("ProtectedAcrossLoaders$Derived.class").readAllBytes();
        Class<?> apart = new ProtectedAcrossLoaders().defineClass(null, file, 0, file.length);
        System.out.println(((Supplier<?>) apart.getConstructor().newInstance()).get());
        try {
            System.out.println(Unfinished.superCall());
        } catch (IllegalAccessException refused) {
            System.out.println(refused.getCause().getClass());
        }
    }
}
