package sun.management;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The thread that tells beans of each collection. It starts when one first asks. */
public final class CollectionWatcher implements Runnable {
    private static final long RETRY_NANOSECONDS = 100_000_000;
    private static final Map<Object, Consumer<Collected>> LISTENERS = new ConcurrentHashMap<>();

    private static boolean isStarted;

    private CollectionWatcher() {}

    /** Replaces the listener with that key. */
    public static synchronized void listen(Object key, Consumer<Collected> listener) {
        LISTENERS.put(key, listener);
        if (!isStarted) {
            ThreadGroup group = Thread.currentThread().getThreadGroup();
            while (group.getParent() != null) {
                group = group.getParent();
            }
            Thread thread = new Thread(group, new CollectionWatcher(), "Notification Thread", 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(null);
            thread.start();
            keepCollectionsFor(thread);
            isStarted = true;
        }
    }

    public static void forget(Object key) {
        LISTENERS.remove(key);
    }

    @Override
    public void run() {
        while (true) {
            try {
                Collected collection = new Collected(nextFigures());
                for (Consumer<Collected> listener : LISTENERS.values()) {
                    tell(listener, collection);
                }
            } catch (OutOfMemoryError full) {
                // Each try would make another collection to tell of.
                LockSupport.parkNanos(RETRY_NANOSECONDS);
            }
        }
    }

    /** One listener's fault must not silence the others. */
    private static void tell(Consumer<Collected> listener, Collected collection) {
        try {
            listener.accept(collection);
        } catch (RuntimeException | AssertionError | LinkageError fault) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), fault);
        }
    }

    private static native void keepCollectionsFor(Thread watcher);

    private static native long[] nextFigures();
}
