import java.lang.ref.*;
import java.nio.charset.Charset;
import java.util.*;
import java.util.stream.Collectors;

/** What boot puts off still looks as if it had been done at the start. */
public class LazyBoot {
    public static void main(String[] args) throws Exception {
        String face = "😀";
        System.out.println("whole " + face + " é");
        System.out.print(new char[] {'c', 'h'});
        System.out.print(face.charAt(0));
        System.out.print(face.charAt(1));
        System.out.println(" split, and alone: " + face.charAt(1));

        System.setProperty("file.encoding", "UTF-16");
        System.out.println("a".getBytes(Charset.defaultCharset()).length);
        Properties replaced = new Properties();
        System.setProperties(replaced);
        System.out.println(System.getProperty("java.version"));
        System.setProperties(null);
        System.out.println(System.getProperty("java.specification.version"));

        ClassLoader[] seen = new ClassLoader[1];
        Thread first = new Thread(() -> seen[0] = Thread.currentThread().getContextClassLoader());
        first.start();
        first.join();
        System.out.println((seen[0] == LazyBoot.class.getClassLoader()) + " " + (seen[0].getParent() == ClassLoader.getPlatformClassLoader()));
        System.out.println(LazyBoot.class.getModule() == seen[0].getUnnamedModule());
        System.out.println(LazyBoot.class.getProtectionDomain().getCodeSource().getLocation().getProtocol());

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> weak = new WeakReference<>(new Object(), queue);
        System.gc();
        System.out.println(queue.remove() == weak);

        System.out.println(deep(40));
        Thread main = Thread.currentThread();
        System.out.println(main + " " + main.getId() + " " + main.getThreadGroup().getParent().getName());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            try {
                main.join();
                System.out.println("main is " + main.getState());
            } catch (InterruptedException unexpected) {
                throw new AssertionError(unexpected);
            }
        }).start();
    }

    static Map<String, Long> deep(int depth) {
        if (depth > 0) {
            return deep(depth - 1);
        }
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).walk(frames -> frames.collect(
                Collectors.groupingBy(frame -> frame.getMethodName() + frame.getMethodType(), TreeMap::new, Collectors.counting())));
    }
}
