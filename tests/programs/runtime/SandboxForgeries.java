// The grant lets it read its own class files.
// options: --sandbox --grant /

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** Class files are edited here into ones that would forge a reference. The sandbox stops each. */
public class SandboxForgeries {
    static final String PREFIX = "SandboxForgeries$";

    public static class Money { public long amount; }

    public static class Other {}

    public static class Coin extends Money {}

    public static class Spends implements Callable<Object> {
        static long amountOf(Money money) { return money.amount; }

        public Object call() { return amountOf(new Coin()); }
    }

    public static class Builds implements Callable<Object> {
        public Object call() { return new Object[] {new Object(), new Thread()}.length; }
    }

    public static class Reflects implements Callable<Object> {
        public Object call() { return new Other() != null; }
    }

    public static class Selfish {
        public static Selfish last;
    }

    public static class Captures implements Callable<Object> {
        public Object call() {
            Supplier<Object> lambda = () -> new Other() != null;
            return lambda.get();
        }
    }

    /** The bytes of a class file, as text. */
    static String file(String name) {
        try (InputStream file = SandboxForgeries.class.getResourceAsStream(PREFIX + name + ".class")) {
            return new String(file.readAllBytes(), ISO_8859_1);
        } catch (java.io.IOException cause) {
            throw new AssertionError(cause);
        }
    }

    /** Replaces a string of the constant pool. */
    static String rename(String file, String from, String to) {
        return file.replace((char) from.length() + from, (char) to.length() + to);
    }

    /** Defines the classes for which `files` has an answer. An empty one stands for a missing class. */
    static class Forger extends ClassLoader {
        final Function<String, String> files;

        Forger(Function<String, String> files) { this.files = files; }

        Class<?> define(String file) { return defineClass(null, file.getBytes(ISO_8859_1), 0, file.length()); }

        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            String file = files.apply(name.replace(PREFIX, ""));
            if (file == null) return super.loadClass(name, resolve);
            if (file.isEmpty()) throw new ClassNotFoundException(name);
            return define(file);
        }
    }

    static Object run(String file, Function<String, String> others) throws Exception {
        return ((Callable<?>) new Forger(others).define(file).getConstructor().newInstance()).call();
    }

    static void attempt(String label, Callable<?> action) throws Exception {
        try {
            System.out.println(label + ": " + action.call());
        } catch (LinkageError | SecurityException | IllegalArgumentException refused) {
            System.out.println(label + ": " + refused.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) throws Exception {
        Function<String, String> none = name -> null;
        String spends = file("Spends"), builds = file("Builds");
        attempt("as compiled", () -> List.of(run(spends, none), run(builds, none), run(file("Captures"), none)));

        String falseCoin = rename(file("Coin"), PREFIX + "Money", PREFIX + "Other");
        Iterator<String> coins = List.of("", falseCoin).iterator();
        attempt("missing at first", () -> run(spends, name -> name.equals("Coin") ? coins.next() : null));
        attempt("a superclass's namesake", () -> run(spends, name -> name.equals("Money") ? file(name) : null));
        String spendsBuilder = rename(spends, PREFIX + "Coin", "java/lang/StringBuilder");
        attempt("a library class hidden from the verifier",
                () -> run(spendsBuilder, name -> name.equals("java.lang.StringBuilder") ? "" : null));

        String construction = "\u0059\u00b7";
        int first = builds.indexOf(construction), second = builds.indexOf(construction, first + 1);
        String skips = builds.substring(0, second) + builds.substring(first, first + 4) + builds.substring(second + 4);
        attempt("an ancestor's constructor", () -> run(skips, none));
        attempt("an inherited constructor", () -> run(rename(file("Reflects"), PREFIX + "Other", "java/lang/Integer"), none));

        attempt("the library's package",
                () -> new Forger(none).define(rename(file("Other"), PREFIX + "Other", "javax/crypto/Other")));
        attempt("a lambda's name", () -> run(rename(file("Captures"), PREFIX + "Other", PREFIX + "Captures$$Lambda$1"), none));

        MethodHandles.Lookup lookup = MethodHandles.lookup();
        attempt("a hidden class in a descriptor", () -> lookup.defineHiddenClass(file("Selfish").getBytes(ISO_8859_1), false));
        Class<?> hiddenMoney = lookup.defineHiddenClass(file("Money").getBytes(ISO_8859_1), false).lookupClass();
        attempt("a hidden class in a method type",
                () -> lookup.findStatic(Spends.class, "amountOf", MethodType.methodType(long.class, hiddenMoney)));
    }
}
