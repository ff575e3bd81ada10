import java.io.*;
import java.util.*;
import java.util.function.*;

/** Lambdas, concatenation and records, which the translator turns into plain code. */
public class Desugaring {
    interface Source { Object get(); }
    interface TextSource { String get(); }
    interface Both extends Source, TextSource {}
    interface Widening { double of(byte value); }
    record Empty() {}
    record Mixed(boolean z, char c, long j, float f, double d, String text) {}

    private int secret = 7;

    private long scaled(long by) { return secret * by; }

    static long twice(long value) { return 2 * value; }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) throws Exception {
        Widening widening = Desugaring::twice;
        Function<Character, Long> unboxing = Desugaring::twice;
        ToLongFunction<Integer> bound = new Desugaring()::scaled;
        Consumer<Long> discarding = Desugaring::twice;
        IntFunction<StringBuilder> constructing = StringBuilder::new;
        discarding.accept(1L);
        System.out.println(widening.of((byte) -3) + " " + unboxing.apply('a') + " " + bound.applyAsLong(6));
        System.out.println(constructing.apply(40).capacity());
        try {
            ((Function) unboxing).apply("not a character");
        } catch (ClassCastException expected) {
            System.out.println("checked in " + expected.getStackTrace()[0].getMethodName());
        }

        Both both = (Both & Cloneable) () -> "bridged";
        System.out.println(((Source) both).get() + " " + ((TextSource) both).get() + " " + (both instanceof Cloneable));
        Supplier<Runnable> factory = () -> () -> {};
        System.out.println(factory.get() == factory.get());

        long wide = 1L << 40;
        String text = "kept";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject((Supplier<String> & Serializable) () -> text + wide);
        }
        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println(((Supplier<String>) copy).get());

        Object nothing = null;
        System.out.println(("\1" + (byte) wide + '\2' + nothing + 1.5f * args.length + true).replaceAll("\\p{Cntrl}", "?"));

        Mixed first = new Mixed(true, 'x', wide, Float.NaN, 0.0, null);
        System.out.println(first + " " + first.hashCode() + " " + new Empty() + " " + new Empty().hashCode());
        System.out.println(first.equals(new Mixed(true, 'x', wide, Float.NaN, 0.0, null)));
        System.out.println(first.equals(new Mixed(true, 'x', wide, Float.NaN, -0.0, null)) || first.equals(text));
        System.out.println(Arrays.stream(Mixed.class.getDeclaredFields()).map(field -> field.getName()).toList());
    }
}
