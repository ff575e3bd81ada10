import java.lang.ref.WeakReference;

/** Loops that compiled code must not shorten: they wait for another thread, or for the collector, which waits for them. */
public class Waiting {
    static volatile boolean published;
    static int plain;
    static int guarded;
    static Object garbage;
    static final Object LOCK = new Object();

    static int readAfterVolatile() {
        int seen = plain;
        while (!published) seen = plain;
        return Math.max(seen, plain);
    }

    static int readUnderLock() {
        while (true) {
            synchronized (LOCK) {
                if (guarded != 0) return guarded;
            }
        }
    }

    static int untilCleared() {
        WeakReference<Object> weak = new WeakReference<>(new Object());
        while (weak.get() != null) garbage = new byte[64];
        return 3;
    }

    /** Far too long to finish: the program ends only if it stops for each collection. */
    static void count() {
        long sum = 0;
        for (int outer = 0; outer < Integer.MAX_VALUE; outer++) {
            for (int i = 0; i < Integer.MAX_VALUE; i++) sum = sum * 31 + i;
        }
        plain = (int) sum;
    }

    static void race(java.util.function.IntSupplier waiter, Runnable release) throws InterruptedException {
        Thread thread = new Thread(() -> System.out.println(waiter.getAsInt()));
        thread.start();
        Thread.sleep(100);
        release.run();
        thread.join();
    }

    public static void main(String[] args) throws InterruptedException {
        race(Waiting::readAfterVolatile, () -> { plain = 1; published = true; });
        race(Waiting::readUnderLock, () -> { synchronized (LOCK) { guarded = 2; } });
        race(Waiting::untilCleared, System::gc);

        Thread counter = new Thread(Waiting::count);
        counter.setDaemon(true);
        counter.start();
        for (int i = 0; i < 5; i++) {
            Thread.sleep(20);
            System.gc();
        }
        System.out.println("collected");
    }
}
