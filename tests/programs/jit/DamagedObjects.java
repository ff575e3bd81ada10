// The expected output is that of `java -Xint`.
// stats eager: compiled_methods >= 30

import java.lang.reflect.Field;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import sun.misc.Unsafe;

/** Code that was compiled for sound objects of the library meets ones whose fields break its invariants. */
public class DamagedObjects {
    interface Use<T> {
        Object of(T object) throws Throwable;
    }

    static final Unsafe UNSAFE = unsafe();
    static final String BLANK = blank(String.class);

    static Unsafe unsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException absent) {
            throw new AssertionError(absent);
        }
    }

    static <T> T blank(Class<T> type) {
        try {
            return type.cast(UNSAFE.allocateInstance(type));
        } catch (InstantiationException isAbstract) {
            throw new AssertionError(isAbstract);
        }
    }

    static <T> T with(T object, String name, Object value) {
        for (Class<?> type = object.getClass(); ; type = type.getSuperclass()) {
            try {
                long offset = UNSAFE.objectFieldOffset(type.getDeclaredField(name));
                if (value instanceof Integer number) UNSAFE.putInt(object, offset, number);
                else if (value instanceof Byte number) UNSAFE.putByte(object, offset, number);
                else UNSAFE.putObject(object, offset, value);
                return object;
            } catch (NoSuchFieldException inherited) {
                // It is further up.
            }
        }
    }

    static <T> String outcome(Use<T> use, T object) {
        try {
            return String.valueOf(use.of(object));
        } catch (IndexOutOfBoundsException outside) {
            return "out of bounds";
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    /** Each damaged object comes both before and after the code has learnt to expect such. */
    @SafeVarargs
    static <T> void show(Map<String, Use<T>> uses, Supplier<T> sound, Supplier<T>... damaged) {
        uses.forEach((name, use) -> {
            StringBuilder line = new StringBuilder(name + ":");
            for (int round = 0; round < 2; round++) {
                for (Supplier<T> each : damaged) {
                    for (int i = 0; i < 300; i++) outcome(use, sound.get());
                    line.append(' ').append(outcome(use, each.get()));
                }
            }
            System.out.println(line);
        });
    }

    static void strings() {
        Map<String, Use<String>> uses = new LinkedHashMap<>();
        uses.put("length", text -> text.length());
        uses.put("length of a constant", text -> text == BLANK ? BLANK.length() : 0);
        uses.put("isEmpty", text -> text.isEmpty());
        uses.put("charAt", text -> (int) text.charAt(1));
        uses.put("substring", text -> text.substring(1, 2).length());
        uses.put("equals", text -> "abcd".equals(text));
        uses.put("hashCode", text -> text.hashCode());
        uses.put("compareTo", text -> text.compareTo("abce"));
        uses.put("indexOf", text -> text.indexOf('c') + text.indexOf("cd"));
        uses.put("startsWith", text -> "abcdef".startsWith(text));
        uses.put("toCharArray", text -> text.toCharArray().length);
        uses.put("getBytes", text -> text.getBytes("UTF-8").length);
        uses.put("+", text -> (text + 1).length());
        uses.put("append", text -> new StringBuilder().append(text).append(1).toString().length());
        show(uses, () -> new String("abcd"), () -> BLANK);
        uses.keySet().retainAll(java.util.Set.of("length", "charAt", "substring", "equals", "hashCode"));
        show(uses, () -> new String("abcd"), () -> with(new String("abcdefgh"), "coder", (byte) 2));
    }

    static void builders() {
        Map<String, Use<StringBuilder>> uses = new LinkedHashMap<>();
        uses.put("builder's capacity", builder -> builder.capacity());
        uses.put("builder's charAt", builder -> (int) builder.charAt(builder.length() - 1));
        uses.put("builder's toString", builder -> builder.toString().length());
        uses.put("builder's append", builder -> builder.append('x').append("yz").append(5).length());
        uses.put("builder's indexOf", builder -> builder.indexOf("zz"));
        uses.put("builder's compareTo", builder -> builder.compareTo(builder));
        uses.put("appended builder", builder -> new StringBuilder().append(builder).length());
        show(uses, () -> new StringBuilder("abcd"),
                () -> blank(StringBuilder.class),
                () -> with(blank(StringBuilder.class), "count", 3),
                () -> with(new StringBuilder("abcd"), "count", 100_000),
                () -> with(new StringBuilder("abcd"), "count", -5));
        show(Map.of("buffer's toString", buffer -> buffer.append(1).toString()),
                () -> new StringBuffer("ab"), () -> blank(StringBuffer.class));
    }

    /** Whatever the threads make of it, they end. */
    static void racedBuilder() throws InterruptedException {
        StringBuilder[] shared = {new StringBuilder()};
        Runnable race = () -> {
            for (int i = 0; i < 3_000; i++) {
                if (i % 50 == 0) shared[0] = new StringBuilder();
                outcome(builder -> builder.append(builder.length() % 9 == 8 ? "\u03b1" : "abc").toString().hashCode(), shared[0]);
            }
        };
        Thread other = new Thread(race);
        other.start();
        race.run();
        other.join();
    }

    static void others() throws Exception {
        BigInteger large = BigInteger.TEN.pow(40);
        Map<String, Use<BigInteger>> uses = new LinkedHashMap<>();
        uses.put("add", number -> number.add(large).bitLength());
        uses.put("subtract", number -> large.subtract(number).bitLength());
        uses.put("multiply", number -> number.multiply(large).bitLength());
        uses.put("divide", number -> number.divide(BigInteger.TEN).bitLength());
        show(uses, () -> large.shiftRight(3),
                () -> with(blank(BigInteger.class), "signum", 1),
                () -> with(large.shiftRight(3), "mag", new int[] {0, 0, 5}));

        show(Map.of("byte buffer", buffer -> buffer.getLong(0) + buffer.compareTo(ByteBuffer.allocate(8))),
                () -> ByteBuffer.allocate(16), () -> blank(ByteBuffer.allocate(0).getClass()));
        show(Map.of("box", box -> box + 1), () -> 1000, () -> blank(Integer.class));
        show(Map.of("checksum", sum -> {
            sum.update(new byte[20]);
            return sum.getValue();
        }), CRC32C::new, () -> blank(CRC32C.class));

        MessageDigest sound = MessageDigest.getInstance("SHA-256");
        long offset = UNSAFE.objectFieldOffset(sound.getClass().getSuperclass().getDeclaredField("digestSpi"));
        Use<int[]> digest = state -> {
            MessageDigest copy = (MessageDigest) sound.clone();
            with(UNSAFE.getObject(copy, offset), "state", state);
            return copy.digest(new byte[64]).length;
        };
        show(Map.of("digest", digest), () -> new int[8], () -> null, () -> new int[2]);
    }

    public static void main(String[] args) throws Exception {
        builders();
        strings();
        racedBuilder();
        others();
    }
}
