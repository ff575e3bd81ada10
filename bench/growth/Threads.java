import java.util.TreeMap;

/** `Threads <count>` prints the least nanoseconds in which so many threads each did the same allocating work. */
public class Threads {
    public static void main(String[] args) throws InterruptedException {
        long best = Long.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
            long start = System.nanoTime();
            Thread[] threads = new Thread[Integer.parseInt(args[0])];
            for (int i = 0; i < threads.length; i++) {
                (threads[i] = new Thread(Threads::work)).start();
            }
            for (Thread thread : threads) {
                thread.join();
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(best);
    }

    private static void work() {
        TreeMap<String, StringBuffer> notes = new TreeMap<>();
        for (int i = 0; i < 1_000_000; i++) {
            notes.put(Integer.toString(i * 31 % 500), new StringBuffer("note ").append(i));
        }
    }
}
