// stats eager: deoptimizations <= 150
// stats default: deoptimizations <= 40
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** A cast or instanceof of null does not load its class, however hot it gets, until it meets an object. */
public class NullTypeTests extends ClassLoader {
    interface Absent {}

    public static class Late {}

    public static class Subject implements Runnable {
        static Absent kept;

        static int absent(Object value) {
            kept = (Absent) value;
            Absent[] row = (Absent[]) value;
            return (value instanceof Absent ? 10 : 1) + (row == null ? 1 : 10);
        }

        static int late(Object value) {
            return (value instanceof Late ? 10 : 1) + ((Late) value == null ? 1 : 10);
        }

        static int failsFirst(Object value) {
            return value instanceof Absent ? 10 : 1;
        }

        static void repeat(String what, int times, Function<Object, Integer> test, Object value) {
            int sum = 0, failures = 0;
            for (int i = 0; i < times; i++) {
                try {
                    sum += test.apply(value);
                } catch (NoClassDefFoundError missing) {
                    failures++;
                }
            }
            System.out.println(what + ": " + sum + ", " + failures + " failures");
        }

        @Override
        public void run() {
            repeat("null as absent", 20_000, Subject::absent, null);
            repeat("null as late", 20_000, Subject::late, null);
            repeat("object as late", 20_000, Subject::late, new Late());
            repeat("object as absent", 3, Subject::absent, "text");
            repeat("null again", 20_000, Subject::absent, null);
            repeat("object first", 20, Subject::failsFirst, "text");
            repeat("null after that", 20_000, Subject::failsFirst, null);
        }
    }

    boolean hasRefused;

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("NullTypeTests$")) {
            return super.loadClass(name, resolve);
        }
        if (!hasRefused) {
            System.out.println("asked for " + name + (Thread.holdsLock(this) ? ", locked" : ""));
        }
        if (name.endsWith("Absent")) {
            hasRefused = true;
            throw new ClassNotFoundException(name);
        }
        try (InputStream in = getResourceAsStream(name + ".class")) {
            byte[] file = in.readAllBytes();
            return defineClass(name, file, 0, file.length);
        } catch (IOException failure) {
            throw new ClassNotFoundException(name, failure);
        }
    }

    public static void main(String[] args) throws Exception {
        ((Runnable) new NullTypeTests().loadClass("NullTypeTests$Subject").getConstructor().newInstance()).run();
    }
}
