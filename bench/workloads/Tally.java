import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Threads: two workers count votes in a shared map. */
class Tally implements Workload {
    private final int boxes;

    Tally(int size) {
        boxes = 10 * size;
    }

    public long run() {
        ExecutorService workers = Executors.newFixedThreadPool(2);
        ConcurrentHashMap<Integer, LongAdder> votes = new ConcurrentHashMap<>();
        List<CompletableFuture<Void>> counts = IntStream.range(0, boxes)
                .mapToObj(box -> CompletableFuture.runAsync(() -> count(box, votes), workers))
                .toList();
        counts.forEach(CompletableFuture::join);
        workers.shutdown();
        return votes.entrySet().stream().mapToLong(entry -> entry.getKey() * entry.getValue().sum()).sum();
    }

    private static void count(int box, ConcurrentHashMap<Integer, LongAdder> votes) {
        for (int ballot = 0; ballot < 2000; ballot++) {
            votes.computeIfAbsent((box * 7919 + ballot * ballot) % 20_011, candidate -> new LongAdder()).increment();
        }
    }
}
