package java.util.concurrent;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Starts a new thread for each task. */
final class ThreadPerTaskExecutor extends AbstractExecutorService {
    private final ThreadFactory factory;
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Its lock guards {@code isShutdown} too. */
    private final Set<Thread> running = new HashSet<>();

    private volatile boolean isShutdown;

    ThreadPerTaskExecutor(ThreadFactory factory) {
        this.factory = factory;
    }

    @Override
    public void execute(Runnable task) {
        Objects.requireNonNull(task);
        Thread[] thread = new Thread[1];
        thread[0] = isShutdown ? null : factory.newThread(() -> run(task, thread[0]));
        synchronized (running) {
            if (thread[0] == null || isShutdown) {
                throw new RejectedExecutionException();
            }
            // Started under the lock, it cannot leave the set before it is in it, nor miss an interrupt.
            thread[0].start();
            running.add(thread[0]);
        }
    }

    private void run(Runnable task, Thread thread) {
        try {
            task.run();
        } finally {
            synchronized (running) {
                running.remove(thread);
                endIfIdle();
            }
        }
    }

    private void endIfIdle() {
        if (isShutdown && running.isEmpty()) {
            ended.countDown();
        }
    }

    @Override
    public void shutdown() {
        synchronized (running) {
            isShutdown = true;
            endIfIdle();
        }
    }

    @Override
    public List<Runnable> shutdownNow() {
        synchronized (running) {
            shutdown();
            running.forEach(Thread::interrupt);
        }
        return List.of();
    }

    @Override
    public boolean isShutdown() {
        return isShutdown;
    }

    @Override
    public boolean isTerminated() {
        return ended.getCount() == 0;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        Objects.requireNonNull(unit);
        return isTerminated() || ended.await(timeout, unit);
    }
}
