package java.util.concurrent;

interface ExecutorService_ extends ExecutorService, AutoCloseable {
    @Override
    default void close() {
        if (isTerminated()) {
            return;
        }
        shutdown();
        // The common pool never ends.
        if (!isShutdown() && this instanceof ForkJoinPool) {
            return;
        }
        boolean interrupted = false;
        for (boolean ended = false; !ended; ) {
            try {
                ended = awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException impatient) {
                if (!interrupted) {
                    shutdownNow();
                }
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
