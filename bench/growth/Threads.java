import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** `Threads <work> <count>` prints the least nanoseconds in which so many threads each did the same work. */
public class Threads {
    static volatile Object result;

    public static void main(String[] args) throws InterruptedException {
        Runnable work = switch (args[0]) {
            case "maps" -> Threads::maps;
            case "trees" -> Threads::trees;
            case "streams" -> Threads::streams;
            case "patterns" -> Threads::patterns;
            case "exceptions" -> Threads::exceptions;
            default -> throw new IllegalArgumentException(args[0]);
        };
        long best = Long.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
            long start = System.nanoTime();
            Thread[] threads = new Thread[Integer.parseInt(args[1])];
            for (int i = 0; i < threads.length; i++) {
                (threads[i] = new Thread(work)).start();
            }
            for (Thread thread : threads) {
                thread.join();
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(best);
    }

    private static void maps() {
        TreeMap<String, StringBuffer> notes = new TreeMap<>();
        for (int i = 0; i < 1_000_000; i++) {
            notes.put(Integer.toString(i * 31 % 500), new StringBuffer("note ").append(i));
        }
    }

    private record Tree(Tree left, Tree right) {
        static Tree of(int depth) {
            return depth == 0 ? null : new Tree(of(depth - 1), of(depth - 1));
        }
    }

    /** It does little but allocate, and keeps 2 MiB alive. */
    private static void trees() {
        Tree[] recent = new Tree[128];
        for (int i = 0; i < 20_000; i++) {
            recent[i % recent.length] = Tree.of(10);
        }
        result = recent;
    }

    private static void streams() {
        for (int i = 0; i < 1000; i++) {
            result = IntStream.range(i, i + 3000).boxed().collect(Collectors.groupingBy(number -> number % 17));
        }
    }

    private static void patterns() {
        Pattern address = Pattern.compile("(\\w+)@(\\d+)");
        result = IntStream.range(0, 100_000).filter(i -> address.matcher("write to desk@" + i).find()).count();
    }

    private static void exceptions() {
        int refused = 0;
        for (int i = 0; i < 100_000; i++) {
            try {
                Integer.parseInt("x" + i);
            } catch (NumberFormatException expected) {
                refused++;
            }
        }
        result = refused;
    }
}
