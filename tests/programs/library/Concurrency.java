// Pools, futures, locks and queues, and what runs when a thread, an object or the program ends.
import java.lang.ref.Cleaner;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.IntStream;

public class Concurrency {
    static class Sum extends RecursiveTask<Long> {
        final int from, to;

        Sum(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override
        protected Long compute() {
            if (to - from < 50) {
                return IntStream.range(from, to).asLongStream().sum();
            }
            ForkJoinTask<Long> left = new Sum(from, (from + to) / 2).fork();
            return new Sum((from + to) / 2, to).compute() + left.join();
        }
    }

    static long guarded;

    static void contend(ExecutorService pool) throws Exception {
        var lock = new StampedLock();
        var adder = new LongAdder();
        var counts = new ConcurrentSkipListMap<Integer, Integer>();
        var start = new CyclicBarrier(3);
        Callable<Void> worker = () -> {
            start.await();
            for (int trip = 0; trip < 500; trip++) {
                long stamp = lock.writeLock();
                guarded++;
                lock.unlockWrite(stamp);
                adder.add(trip);
                counts.merge(trip % 3, 1, Integer::sum);
            }
            return null;
        };
        for (Future<Void> done : pool.invokeAll(Collections.nCopies(3, worker))) {
            done.get();
        }
        System.out.println(guarded + " " + adder + " " + counts);
    }

    static void register(Cleaner cleaner, CountDownLatch cleaned) {
        cleaner.register(new Object(), cleaned::countDown);
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the hook runs last")));
        System.out.println(new ForkJoinPool(3).invoke(new Sum(0, 2000)));
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(3);
        contend(pool);

        var handOver = new SynchronousQueue<String>();
        pool.schedule(() -> handOver.offer("late", 1, TimeUnit.MINUTES), 5, TimeUnit.MILLISECONDS);
        System.out.println(handOver.take());
        System.out.println(CompletableFuture.supplyAsync(() -> 1 / args.length, pool)
                .exceptionally(failure -> failure.getCause().getMessage().length())
                .thenCombine(CompletableFuture.completedFuture(2), Math::multiplyExact)
                .get());
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.MINUTES));

        var inherited = new InheritableThreadLocal<String>();
        var own = new ThreadLocal<String>();
        inherited.set("inherited");
        own.set("own");
        Thread failing = new Thread(() -> {
            throw new IllegalStateException(inherited.get() + " " + own.get());
        }, "failing");
        failing.setUncaughtExceptionHandler((thread, failure) -> System.out.println(thread.getName() + ": " + failure));
        failing.start();
        failing.join();

        var cleaned = new CountDownLatch(1);
        register(Cleaner.create(), cleaned);
        do {
            System.gc();
        } while (!cleaned.await(20, TimeUnit.MILLISECONDS));
        System.out.println("cleaned");

        Thread daemon = new Thread(() -> new Semaphore(0).acquireUninterruptibly());
        daemon.setDaemon(true);
        daemon.start();
    }
}
