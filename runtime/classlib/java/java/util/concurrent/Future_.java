package java.util.concurrent;

interface Future_<V> extends Future<V> {
    enum State {
        RUNNING,
        SUCCESS,
        FAILED,
        CANCELLED
    }

    default State state() {
        if (!isDone()) {
            return State.RUNNING;
        }
        return isCancelled() ? State.CANCELLED : Outcome.of(this).failure() == null ? State.SUCCESS : State.FAILED;
    }

    default V resultNow() {
        Outcome<V> outcome = Outcome.of(this);
        if (outcome.failure() != null) {
            throw new IllegalStateException("Task completed with exception");
        }
        return outcome.result();
    }

    default Throwable exceptionNow() {
        ExecutionException failure = Outcome.of(this).failure();
        if (failure == null) {
            throw new IllegalStateException("Task completed with a result");
        }
        return failure.getCause();
    }
}
