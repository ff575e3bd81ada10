import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;

/** Programs that meet the limits and signals of their surroundings. The argument chooses one. */
public class Hosted {
    static volatile long sink;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "churn" -> churn();
            case "deadlocks" -> deadlocks();
            case "inherited" -> greetPeer();
            case "closed" -> { System.in.close(); greetPeer(); }
            case "flood" -> { for (;;) System.err.println("a line that nobody reads"); }
            case "spin" -> { for (long trips = 0; ; trips++) if (trips == 5_000_000) System.out.println("ready"); }
            default -> Shares.main(args[0]);
        }
    }

    static void greetPeer() throws Exception {
        if (System.inheritedChannel() instanceof java.nio.channels.SocketChannel peer) {
            peer.write(java.nio.ByteBuffer.wrap("hello".getBytes()));
        } else {
            System.out.print(System.inheritedChannel());
        }
    }

    /** What a batch calls. */
    static void addHook() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("hook ran")));
    }

    static final StringBuilder SHARED = new StringBuilder();

    /** Compiled code names `SHARED`, which each collection moves, and large arrays come and go. */
    static void churn() {
        TreeMap<String, Integer> counts = new TreeMap<>();
        long dirt = 0;
        for (int index = 0; index < 3000; index++) {
            SHARED.setLength(0);
            counts.merge(SHARED.append("key").append(index % 7).toString(), index, Integer::sum);
            if (index % 300 == 0) {
                long[] large = new long[1 << 19];
                dirt += large[large.length / 2]++;
                System.gc();
            }
        }
        System.out.println(counts.lastEntry() + " " + dirt);
    }

    static final CyclicBarrier PAIR = new CyclicBarrier(2);

    static void meet() {
        try {
            PAIR.await();
        } catch (InterruptedException | BrokenBarrierException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    static class Hen {
        static { meet(); Egg.touch(); }
        static void touch() {}
    }

    static class Egg {
        static { meet(); Hen.touch(); }
        static void touch() {}
    }

    static void startPair(String first, Runnable one, String second, Runnable other) throws InterruptedException {
        Thread[] pair = {new Thread(one, first), new Thread(other, second)};
        for (Thread thread : pair) {
            thread.setDaemon(true);
            thread.start();
        }
        for (int quiet = 0; quiet < 30; Thread.sleep(10)) {
            boolean isWaiting = PAIR.getNumberWaiting() > 0 || pair[0].getStackTrace().length < 3;
            quiet = isWaiting ? 0 : quiet + 1;
        }
    }

    static void deadlocks() throws Exception {
        Object monitor = new int[0];
        ReentrantLock lock = new ReentrantLock();
        startPair("left", () -> { synchronized (monitor) { meet(); lock.lock(); } },
            "right", () -> { lock.lock(); meet(); synchronized (monitor) { sink++; } });
        startPair("hen", () -> Hen.touch(), "egg", () -> Egg.touch());
        synchronized (Hosted.class) {
            System.out.println("ready");
            System.in.read();
        }
        System.out.println("went on");
    }

    /** In each, `most` does the work of `least` three times over. */
    static class Shares {
        static long least(long x) {
            return mix(mix(mix(mix(x))));
        }

        static long most(long x) {
            return mix(mix(mix(mix(mix(mix(mix(mix(mix(mix(mix(mix(x))))))))))));
        }

        static long mix(long x) {
            x = (x ^ x >>> 29) * 0x5851f42d4c957f2dL;
            return (x ^ x >>> 31) * 0x2545f4914f6cdd1dL;
        }

        static final int[] FROM = new int[4000], TO = new int[4000];

        static void least(int[] to) {
            System.arraycopy(FROM, 0, to, 0, to.length);
        }

        static void most(int[] to) {
            for (int count = 0; count < 3; count++) System.arraycopy(FROM, 0, to, 0, to.length);
        }

        static void least(Thread thread) {
            if (Thread.holdsLock(thread)) sink++;
        }

        static void most(Thread thread) {
            if (Thread.holdsLock(thread) | Thread.holdsLock(thread) | Thread.holdsLock(thread)) sink++;
        }

        static void main(String kind) {
            Thread thread = Thread.currentThread();
            for (long x = 1, end = System.nanoTime() + 3_000_000_000L; System.nanoTime() < end; sink = x) {
                switch (kind) {
                    case "arithmetic" -> x = arithmetic(x);
                    case "copies" -> { for (int trip = 0; trip < 100; trip++) { most(TO); least(TO); } }
                    default -> { for (int trip = 0; trip < 1000; trip++) { most(thread); least(thread); } }
                }
            }
        }

        static long arithmetic(long x) {
            for (int trip = 0; trip < 1000; trip++) x = least(most(x));
            return x;
        }
    }
}
