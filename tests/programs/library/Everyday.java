// Strings, collections, streams, formatting, regular expressions, math, atomics and standard input.
// args: first naïve
// stdin: 3 apples
// stdin: 12 pêches
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class Everyday {
    record Item(String name, int count) {}

    public static void main(String[] args) throws Exception {
        Map<String, Item> items = new TreeMap<>();
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            Matcher matcher = Pattern.compile("(\\d+) (\\p{L}+)").matcher(line);
            if (matcher.matches()) {
                items.put(matcher.group(2), new Item(matcher.group(2).toUpperCase(), Integer.parseInt(matcher.group(1))));
            }
        });
        System.out.println(items + " " + args[0] + " " + "a\0\ud83d\ude00\ud800".chars().boxed().toList());
        System.out.printf("%,12.3f|%-6s|%08x|%s%n", 1234567.891, true, -2, new BigDecimal("1.10").pow(7));
        System.out.println(IntStream.range(0, 5000).boxed().collect(Collectors.groupingBy(i -> i % 3, Collectors.summingLong(i -> i * i))));
        AtomicReference<String> text = new AtomicReference<>("a");
        System.out.println(text.compareAndSet("a", "b") + " " + CompletableFuture.supplyAsync(text::get).thenApply(String::length).get());
        System.out.println(StrictMath.sin(1) + " " + Math.sqrt(2) + " " + Item.class.getMethod("count").invoke(items.get("apples")));
    }
}
