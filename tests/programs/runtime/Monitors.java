// Exclusion under contention and collection, re-entry out of order, wait and notify, and interrupts.
public class Monitors {
    static int count;
    static int turn;

    static void reenter(Object a, Object b, int depth) throws InterruptedException {
        synchronized (a) {
            if (depth > 0) {
                reenter(b, a, depth - 1);
            } else {
                a.wait(1);
                System.out.println("holds both: " + Thread.holdsLock(a) + " " + Thread.holdsLock(b));
            }
        }
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void awaitState(Thread thread, Thread.State state) {
        while (thread.getState() != state) {
            Thread.yield();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Object lock = new Object();
        int hash = lock.hashCode();
        Thread[] threads = new Thread[4];
        for (int t = 0; t < threads.length; t++) {
            int mine = t;
            threads[t] = start(() -> {
                for (int i = 0; i < 20_000; i++) {
                    synchronized (lock) {
                        count += new int[1 + i % 8].length > 0 ? 1 : 0;
                    }
                }
                for (int i = 0; i < 100; i++) {
                    synchronized (lock) {
                        try {
                            while (turn % 4 != mine) {
                                lock.wait();
                            }
                        } catch (InterruptedException e) {
                            throw new AssertionError(e);
                        }
                        turn++;
                        lock.notifyAll();
                    }
                }
            });
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(count + " " + turn + " " + (lock.hashCode() == hash));

        reenter(lock, new Object(), 101);
        try {
            lock.notify();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e.getMessage());
        }

        Thread waiter = start(() -> {
            synchronized (lock) {
                try {
                    lock.wait();
                } catch (InterruptedException e) {
                    System.out.println("interrupted, holding the lock: " + Thread.holdsLock(lock) + ", flag: " + Thread.interrupted());
                }
            }
        });
        awaitState(waiter, Thread.State.WAITING);
        synchronized (lock) {
            waiter.interrupt();
            awaitState(waiter, Thread.State.BLOCKED);
        }
        waiter.join();
    }
}
