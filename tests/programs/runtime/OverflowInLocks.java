// A stack overflow leaves none of the library's locks held, wherever in taking or releasing one it would fall.
// skip: gc
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.locks.*;

public class OverflowInLocks {
    static int entries;

    static void descend(Runnable atEnd) {
        try {
            descend(atEnd);
        } catch (StackOverflowError end) {
            atEnd.run();
        }
    }

    static void holding(Lock lock) {
        lock.lock();
        try {
            entries++;
        } finally {
            lock.unlock();
        }
    }

    static void atEveryDepth(Runnable action) throws InterruptedException {
        for (int round = 0; round < 25; round++) {
            Thread thread = new Thread(null, () -> descend(action), "deep", 200_000 + 4104 * round);
            thread.start();
            thread.join();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (boolean isFair : new boolean[] {false, true}) {
            ReentrantLock plain = new ReentrantLock(isFair);
            atEveryDepth(() -> holding(plain));
            ReentrantReadWriteLock pair = new ReentrantReadWriteLock(isFair);
            atEveryDepth(() -> holding(pair.readLock()));
            atEveryDepth(() -> holding(pair.writeLock()));
            System.out.println(plain.isLocked() + " " + pair.getReadLockCount() + " " + pair.isWriteLocked());
        }
        StampedLock stamped = new StampedLock();
        atEveryDepth(() -> holding(stamped.asWriteLock()));
        ArrayBlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        atEveryDepth(() -> queue.offer("item"));
        System.out.println(stamped.isWriteLocked() + " " + queue.poll() + " " + entries);
    }
}
