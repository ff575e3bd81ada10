import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Conversions, dispatch and errors of reflective calls, arrays and System.arraycopy. */
public class ReflectiveCalls {
    interface Greeter { default String greet() { return "default"; } }
    static class Plain implements Greeter { private String secret() { return "plain"; } }
    static class Loud extends Plain { public String greet() { return "loud"; } private String secret() { return "loud"; } }
    static class Broken { static { if (true) throw new IllegalStateException(); } static void touch() {} }

    static String wide(short s, long l, float f, double d) { return s + " " + l + " " + f + " " + d; }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable error) {
            System.out.println(error.getClass().getName() + (error.getCause() == null ? "" : " from " + error.getCause().getClass().getName()));
        }
    }

    static void copy(Object source, int from, Object target, int to, int count) {
        try {
            System.arraycopy(source, from, target, to, count);
        } catch (RuntimeException error) {
            System.out.println(error);
        }
    }

    public static void main(String[] args) throws Throwable {
        Method wide = ReflectiveCalls.class.getDeclaredMethod("wide", short.class, long.class, float.class, double.class);
        attempt(() -> wide.invoke(null, (byte) -1, 'a', Long.MAX_VALUE, 0.1f));
        attempt(() -> wide.invoke(null, 'a', 1, 1, 1));
        attempt(() -> wide.invoke(null, null, 1, 1, 1));
        attempt(() -> wide.invoke(null));
        Method greet = Greeter.class.getMethod("greet");
        attempt(() -> greet.invoke(new Plain()) + " " + greet.invoke(new Loud()));
        attempt(() -> greet.invoke("stranger"));
        attempt(() -> greet.invoke(null));
        attempt(() -> Plain.class.getDeclaredMethod("secret").invoke(new Loud()));
        attempt(() -> Object.class.getMethod("getClass").invoke(new int[0]));
        attempt(() -> Broken.class.getDeclaredMethod("touch").invoke(null));
        attempt(() -> Integer.class.getMethod("parseInt", String.class).invoke(null, "x"));
        attempt(() -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(MethodHandles.zero(int.class), (Object) null));
        attempt(() -> Class.class.getMethod("forName", String.class).invoke(null, "ReflectiveCalls"));
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        System.out.println(lookup.findVirtual(Plain.class, "greet", MethodType.methodType(String.class)).invoke(new Loud()));
        System.out.println(lookup.unreflect(greet).invoke(new Plain()));
        System.out.println(lookup.findStatic(Class.class, "forName", MethodType.methodType(Class.class, String.class)).invoke("ReflectiveCalls"));
        attempt(() -> lookup.findStatic(Plain.class, "greet", MethodType.methodType(String.class)));
        attempt(() -> lookup.findGetter(Plain.class, "absent", int.class));

        attempt(() -> Array.getDouble(new char[] {'a'}, 0));
        attempt(() -> Array.getInt(new long[1], 0));
        attempt(() -> Array.getInt(new Integer[] {1}, 0));
        attempt(() -> Array.get(new int[1], 1));
        attempt(() -> Array.getLength("text"));
        attempt(() -> { long[] all = {0}; Array.set(all, 0, 'a'); return all[0]; });
        attempt(() -> { Array.set(new String[1], 0, 1); return "stored"; });
        attempt(() -> Arrays.deepToString((Object[]) Array.newInstance(int[].class, 2, 1)));
        attempt(() -> Array.newInstance(int.class, 0, -1));
        attempt(() -> Array.newInstance(void.class, 1));
        attempt(() -> Array.newInstance(int[].class, new int[255]));

        String[] strings = new String[3];
        copy(new Object[] {"a", 1, "c"}, 0, strings, 0, 3);
        System.out.println(Arrays.toString(strings));
        copy(new int[1], 0, new long[1], 0, 0);
        copy("text", 0, new long[1], 0, 0);
        copy(new int[4], -1, new int[4], 0, 1);
        copy(new int[4], 0, new int[4], 0, -1);
        copy(new int[4], 1, new int[9], 0, Integer.MAX_VALUE);
        copy(strings, 0, new Object[2], 1, 2);
    }
}
