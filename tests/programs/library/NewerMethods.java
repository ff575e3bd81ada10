import java.io.*;
import java.math.*;
import java.nio.charset.*;
import java.time.*;
import java.util.regex.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;

/** What Java 18 to 21 added to numbers, text and the like. javac 17 does not know them, so they are called by name. `tests/expect` needs Java 21 or later for this. */
public class NewerMethods {
    /** Calls a public method, static if the target is a class. Gives the simple name of what it throws. */
    static Object call(Object target, String name, Object... arguments) {
        try {
            Class<?> type = target instanceof Class<?> named && !name.equals("accessFlags") ? named : target.getClass();
            MethodHandle method = find(type, name, arguments);
            return (method.type().parameterCount() > arguments.length ? method.bindTo(target) : method).invokeWithArguments(arguments);
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    static MethodHandle find(Class<?> type, String name, Object[] arguments) throws IllegalAccessException {
        List<Class<?>> types = new ArrayList<>(List.of(type));
        for (int i = 0; i < types.size(); i++) {
            Class<?> each = types.get(i);
            for (Method method : Modifier.isPublic(each.getModifiers()) ? each.getMethods() : new Method[0]) {
                Class<?>[] wanted = MethodType.methodType(void.class, method.getParameterTypes()).wrap().parameterArray();
                if (method.getName().equals(name) && wanted.length == arguments.length
                        && IntStream.range(0, wanted.length).allMatch(at -> arguments[at] == null || wanted[at].isInstance(arguments[at]))) {
                    return MethodHandles.publicLookup().unreflect(method);
                }
            }
            types.addAll(List.of(each.getInterfaces()));
            Optional.ofNullable(each.getSuperclass()).ifPresent(types::add);
        }
        throw new NoSuchMethodError(name);
    }

    static void show(Object... results) {
        System.out.println(Arrays.deepToString(results));
    }

    static void numbers(Class<?> math) throws Exception {
        int[][] pairs = {{7, 2}, {-7, 2}, {7, -2}, {-7, -2}, {6, 3}, {0, -3}, {1, 0}, {Integer.MIN_VALUE, -1}};
        for (String name : List.of("ceilDiv", "ceilMod", "divideExact", "floorDivExact", "ceilDivExact")) {
            show(name, Stream.of(pairs).map(pair -> call(math, name, pair[0], pair[1])).toArray(),
                    Stream.of(pairs).map(pair -> call(math, name, (long) pair[0] << 32, (long) pair[1])).toArray());
        }
        show(call(math, "ceilDiv", 7L, 2), call(math, "ceilMod", 7L, 2), call(math, "unsignedMultiplyHigh", -1L, -2L), math.getField("TAU").get(null));
        show(call(math, "clamp", 1L << 40, 0, 255), call(math, "clamp", -9L, -3L, 3L), call(math, "clamp", 0L, 1, 0), call(math, "clamp", -0.0, 0.0, 1.0),
                call(math, "clamp", 1.0, 0.0, -0.0), call(math, "clamp", Float.NaN, 1f, 1f), call(math, "clamp", 1f, Float.NaN, 2f));
    }

    static void bits() throws Exception {
        show(call(Integer.class, "compress", 0xcafebabe, 0xff00fff0), call(Integer.class, "expand", 0xcabab, 0xff00fff0),
                call(Long.class, "compress", -2L, -1L), call(Long.class, "expand", 5L, Long.MIN_VALUE | 6));
        int hash = 0;
        for (int half = 0; half < 0x7c00; half += 61) {
            float low = (float) call(Float.class, "float16ToFloat", (short) half), high = (float) call(Float.class, "float16ToFloat", (short) (half + 1));
            for (float near : new float[] {low, -high, (low + high) / 2, Math.nextUp((low + high) / 2)}) {
                hash = 31 * (31 * hash + Float.hashCode(near)) + (short) call(Float.class, "floatToFloat16", near);
            }
        }
        show(hash, call(Float.class, "floatToFloat16", 65520f), call(Float.class, "floatToFloat16", 65519f), call(Float.class, "float16ToFloat", (short) 0x7e00));
        show(BigDecimal.class.getField("TWO").get(null), BigDecimal.TEN, call(BigInteger.TEN, "parallelMultiply", BigInteger.TWO), Double.class.getField("PRECISION").get(null));
    }

    static void text() {
        show(call("banana", "indexOf", (int) 'a', 2, 4), call("banana", "indexOf", "na", 3, 5), call("banana", "indexOf", "", 6, 6),
                call("a\ud83d\ude00", "indexOf", 0x1f600, 0, 2), call("\u0100b", "indexOf", "b", 0, 2), call("banana", "indexOf", "a", 4, 2));
        for (int limit : new int[] {0, 2, -1}) {
            show(call("boo:::and::foo", "splitWithDelimiters", "o", limit), call(":a", "splitWithDelimiters", ":", limit), call("ab", "splitWithDelimiters", "", limit));
        }
        show(call(new StringBuilder("x"), "repeat", "ab", 2), call(new StringBuffer(), "repeat", 0x41, 3), call(new StringBuilder(), "repeat", "a", -1));
        for (String name : List.of("isEmoji", "isEmojiPresentation", "isEmojiModifier", "isEmojiModifierBase", "isEmojiComponent", "isExtendedPictographic")) {
            show(name, IntStream.of('a', '#', 0xa9, 0x1f600, 0x1f3fb, 0x1f44d, 0x200d, 0xd800, -1).filter(point -> call(Character.class, name, point).equals(true)).toArray());
        }
        Pattern pattern = Pattern.compile("(?<key>\\w+)=(?<value>\\d+)");
        Matcher matcher = pattern.matcher("; a=12");
        show(new TreeMap<>((Map<?, ?>) call(pattern, "namedGroups")), call(call(pattern, "namedGroups"), "clear"), call(matcher, "hasMatch"), matcher.find());
        MatchResult result = matcher.toMatchResult();
        show(call(result, "hasMatch"), call(result, "group", "value"), call(result, "start", "key"), call(result, "end", "none"));
        show(call(Locale.class, "of", "FR", "ca"), call(Locale.class, "caseFoldLanguageTag", "JA-kana-jp-POSIX-U-CA-JAPANESE-X-AB"), call(Locale.class, "caseFoldLanguageTag", "a_b"));
        PrintStream stream = new PrintStream(new ByteArrayOutputStream(), true, StandardCharsets.UTF_16);
        stream.close();
        show(call(stream, "charset"), call(Charset.class, "forName", "no such!", StandardCharsets.US_ASCII));
    }

    public static void main(String[] args) throws Exception {
        numbers(Math.class);
        numbers(StrictMath.class);
        bits();
        text();
        show(call(HashMap.class, "newHashMap", 3), call(LinkedHashSet.class, "newLinkedHashSet", -1), call(Duration.ZERO, "isPositive"), call(Duration.ofNanos(1), "isPositive"));
        List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4, 5));
        Random random = (Random) call(Random.class, "from", new SplittableRandom(1));
        show(random.nextInt(1000), call(random, "setSeed", 1L), call(Collections.class, "shuffle", list, new SplittableRandom(2)), list);
        show(call(String.class, "accessFlags"), call(Map.Entry.class, "accessFlags"), call(int[].class, "accessFlags"),
                call(String.class.getMethod("format", String.class, Object[].class), "accessFlags"), call(System.class.getField("out"), "accessFlags"));
        show(InvalidClassException.class.getConstructor(String.class, String.class, Throwable.class).newInstance("C", "why", new Error()).getCause());
    }
}
