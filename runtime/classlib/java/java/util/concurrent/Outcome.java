package java.util.concurrent;

/** What a finished task gave. */
record Outcome<V>(V result, ExecutionException failure) {
    /** The caller's interrupt neither stops this nor is lost. */
    static <V> Outcome<V> of(Future<V> task) {
        if (!task.isDone()) {
            throw new IllegalStateException("Task has not completed");
        }
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return new Outcome<>(task.get(), null);
                } catch (InterruptedException again) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException failure) {
            return new Outcome<>(null, failure);
        } catch (CancellationException cancelled) {
            throw new IllegalStateException("Task was cancelled");
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
