// Thousands of loaders come and go while their code is compiled, and inlined into code that stays.
// The program never asks for a collection until the end, and its memory does not grow.
// skip: gc
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class UnloadingHotCode {
    static final int LOADERS = 3000, THREADS = 2;

    public abstract static class Step {
        public abstract int apply(int x);
    }

    public static class Plugin extends Step {
        static final int[] TABLE = {3, 5, 7, 11};

        @Override
        public int apply(int x) {
            return x * 31 + TABLE[x & 3];
        }

        /** Makes the class large, at no cost in time. */
        static String ballast() {
            return BALLAST;
        }
    }

    static final String B1 = "0123456789abcdefghijklmnopqrstuvwxyz0123456789abcdefghijklmnopqrstuvwxyz0123456789abcdefgh";
    static final String B8 = B1 + B1 + B1 + B1 + B1 + B1 + B1 + B1;
    static final String B64 = B8 + B8 + B8 + B8 + B8 + B8 + B8 + B8;
    static final String BALLAST = B64 + B64 + B64 + B64 + B64 + B64 + B64 + B64 + B64 + B64 + B64;

    static class Single extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static int run(Step step, int trips) {
        int x = 1;
        for (int trip = 0; trip < trips; trip++) {
            x = step.apply(x);
        }
        return x;
    }

    static final List<WeakReference<?>> loaders = new ArrayList<>();
    static int sum;

    static void useOne(byte[] bytes, int index) {
        Single loader = new Single();
        try {
            int result = run((Step) loader.define(bytes).getConstructor().newInstance(), index % 100 == 0 ? 40_000 : 250);
            synchronized (loaders) {
                sum += result;
                loaders.add(new WeakReference<>(loader));
            }
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void useMany(byte[] bytes, int count) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        while (threads.size() < THREADS) {
            threads.add(new Thread(() -> {
                for (int index = 0; index < count / THREADS; index++) {
                    useOne(bytes, index);
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static long peakMegabytes() throws Exception {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(each -> each.startsWith("VmHWM")).findFirst().get();
        return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes;
        try (InputStream in = UnloadingHotCode.class.getResourceAsStream("UnloadingHotCode$Plugin.class")) {
            bytes = in.readAllBytes();
        }
        useMany(bytes, LOADERS / 4);
        long before = peakMegabytes();
        useMany(bytes, LOADERS * 3 / 4);
        long growth = peakMegabytes() - before;
        // Keeping the classes would take 140 MB more.
        System.out.println(bytes.length > 63_000 && growth < 50 ? "memory is bounded" : "grew by " + growth + " MB");
        for (int attempt = 0; attempt < 100 && !loaders.isEmpty(); attempt++) {
            System.gc();
            loaders.removeIf(loader -> loader.refersTo(null));
            Thread.sleep(attempt);
        }
        System.out.println("sum " + sum + ", loaders left: " + loaders.size());
    }
}
