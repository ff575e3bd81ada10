import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Proxy;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Exceptions, stacks, reflection and loaders. */
class Machinery extends Probes {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Mark {}

    @Mark
    public static class Bean extends ArrayList<String> {
        @Mark public int size = 3;

        public int twice(int n) {
            return 2 * n;
        }
    }

    record Pair(int left, String right) {}

    sealed interface Shape permits Dot {}

    record Dot() implements Shape {}

    static class Quiet extends RuntimeException {
        Quiet() {
            super(null, null, false, false);
        }
    }

    private final Class<?>[] classes = {String.class, Bean.class, Pair.class, int[].class, Shape.class, Dot.class, List.class, Mark.class};
    private final int[] few = new int[4];

    private static long below(int depth, Probe probe, int n) throws Exception {
        return depth == 0 ? probe.call(n) : below(depth - 1, probe, n) + 1;
    }

    private static Probe caught(int depth, Probe probe) {
        return n -> {
            try {
                return below(depth, probe, n);
            } catch (RuntimeException | ReflectiveOperationException e) {
                return keep(e).getClass().getName().length();
            }
        };
    }

    @SuppressWarnings("removal")
    Machinery() throws Exception {
        add("throw", caught(0, n -> { throw new IllegalStateException(); }));
        add("throw through 40 frames", caught(40, n -> { throw new IllegalStateException(); }));
        add("throw with no trace", caught(5, n -> { throw new Quiet(); }));
        add("one bad index", caught(0, n -> few[4]));
        add("many bad indices", caught(0, n -> few[4 + n]));
        add("parseInt fails", caught(0, n -> Integer.parseInt("x")));
        add("getStackTrace", n -> below(20, m -> new Throwable().getStackTrace().length > 0 ? 1 : 0, n));
        add("Thread.getStackTrace", n -> Thread.currentThread().getStackTrace().length > 0 ? 1 : 0);
        var walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        add("getCallerClass", n -> walker.getCallerClass() == null ? 1 : 0);
        add("whole walk", n -> below(40, m -> walker.walk(frames -> frames.count()) > 0 ? 1 : 0, n));
        add("doPrivileged", n -> AccessController.doPrivileged((PrivilegedAction<Integer>) () -> n & 7));
        add("getContext", n -> keep(AccessController.getContext()) == null ? 1 : 0);

        add("forName", n -> Class.forName((n & 1) == 0 ? "java.util.ArrayList" : "Machinery$Bean").getModifiers());
        add("forName fails", caught(0, n -> Class.forName("no.such.Class").getModifiers()));
        add("loadClass", n -> Machinery.class.getClassLoader().loadClass("java.util.List").getModifiers());
        add("getResource", n -> Machinery.class.getResource("Probes.class") == null ? 1 : 0);
        add("getSimpleName", n -> classes[n & 7].getSimpleName().length());
        add("getEnclosingClass", n -> classes[n & 7].getEnclosingClass() == null ? 1 : 0);
        add("getNestHost", n -> classes[n & 7].getNestHost() == Machinery.class ? 1 : 0);
        add("isNestmateOf", n -> classes[n & 7].isNestmateOf(Machinery.class) ? 1 : 0);
        add("isRecord", n -> classes[n & 7].isRecord() ? 1 : 0);
        add("isSealed", n -> Shape.class.isSealed() ? 1 : 0);
        add("getRecordComponents", n -> Pair.class.getRecordComponents().length);
        add("getDeclaredClasses", n -> Machinery.class.getDeclaredClasses().length);
        add("getPackage", n -> Bean.class.getPackage() == String.class.getPackage() ? 1 : 0);
        add("getProtectionDomain", n -> keep(Bean.class.getProtectionDomain()) == null ? 1 : 0);
        add("getGenericSuperclass", n -> keep(Bean.class.getGenericSuperclass()) == null ? 1 : 0);
        add("getAnnotation", n -> classes[n & 7].getAnnotation(Mark.class) == null ? 1 : 0);
        add("getMethod", n -> keep(Bean.class.getMethod("twice", int.class)).getModifiers());
        add("getDeclaredFields", n -> keep(Bean.class.getDeclaredFields()).length);
        add("a new Field's annotation", n -> Bean.class.getField("size").getAnnotation(Mark.class) == null ? 1 : 0);
        add("getParameters", n -> Bean.class.getMethod("twice", int.class).getParameters().length);

        Bean bean = new Bean();
        var twice = Bean.class.getMethod("twice", int.class);
        var size = Bean.class.getField("size");
        var make = Bean.class.getConstructor();
        add("Method.invoke", n -> (Integer) twice.invoke(bean, n & 31));
        add("Field.getInt", n -> size.getInt(bean));
        add("setAccessible and get", n -> { var field = Bean.class.getField("size"); field.setAccessible(true); return field.getInt(bean); });
        add("newInstance", n -> keep(make.newInstance()).size);
        Class<?>[] faces = {IntUnaryOperator.class};
        var proxy = (IntUnaryOperator) Proxy.newProxyInstance(Machinery.class.getClassLoader(), faces, (self, method, all) -> all[0]);
        add("proxy call", n -> proxy.applyAsInt(n & 31));
        add("newProxyInstance", n -> keep(Proxy.newProxyInstance(Machinery.class.getClassLoader(), faces, (self, method, all) -> null)) == null ? 1 : 0);
        String name = new String("a name");
        add("intern", n -> name.intern().length());
        add("new Thread", n -> keep(new Thread("idle")).getPriority());
        add("start and join", n -> { var thread = new Thread(() -> {}); thread.start(); thread.join(); return 0; });
        add("getState", n -> Thread.currentThread().getState().ordinal());
        add("freeMemory", n -> Runtime.getRuntime().freeMemory() < 0 ? 1 : 0);
        add("getProperty", n -> System.getProperty("file.separator").length());
    }
}
