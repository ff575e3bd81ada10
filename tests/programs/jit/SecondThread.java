// Code that has locked and counted while its thread was alone is still running when a second thread joins in.
// skip: gc
import java.util.concurrent.atomic.AtomicLong;

public class SecondThread {
    static final int TURNS = 1_000_000;
    static final Object LOCK = new Object();
    static final AtomicLong ATOMIC = new AtomicLong();
    static long guarded;

    static void count(Thread other) {
        for (int turn = 0; turn < TURNS; turn++) {
            synchronized (LOCK) {
                guarded++;
                if (other != null && turn == TURNS / 4) other.start();
            }
            ATOMIC.incrementAndGet();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        count(null);
        Thread other = new Thread(() -> count(null));
        count(other);
        other.join();
        System.out.println(guarded + " " + ATOMIC);
    }
}
