package java.util.concurrent;

abstract class ForkJoinTask_<V> implements Future<V> {
    /** Java 17 has it, but private. */
    public static <T> ForkJoinTask<T> adaptInterruptible(Callable<? extends T> callable) {
        return original$adaptInterruptible(callable);
    }

    public boolean quietlyJoin(long timeout, TimeUnit unit) throws InterruptedException {
        try {
            get(timeout, unit);
            return true;
        } catch (ExecutionException | CancellationException | TimeoutException ignored) {
            return isDone();
        }
    }

    public boolean quietlyJoinUninterruptibly(long timeout, TimeUnit unit) {
        long start = System.nanoTime(), allowed = Math.max(0, unit.toNanos(timeout));
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return quietlyJoin(allowed - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
                } catch (InterruptedException again) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static native <T> ForkJoinTask<T> original$adaptInterruptible(Callable<? extends T> callable);
}
