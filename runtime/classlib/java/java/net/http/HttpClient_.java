package java.net.http;

import java.time.Duration;
import java.util.Objects;

abstract class HttpClient_ implements AutoCloseable {
    public void shutdown() {}

    public void shutdownNow() {
        shutdown();
    }

    public boolean awaitTermination(Duration limit) throws InterruptedException {
        Objects.requireNonNull(limit);
        return true;
    }

    public boolean isTerminated() {
        return false;
    }

    @Override
    public void close() {
        boolean interrupted = false;
        shutdown();
        for (boolean ended = isTerminated(); !ended; ) {
            try {
                ended = awaitTermination(Duration.ofDays(1));
            } catch (InterruptedException impatient) {
                interrupted = true;
                shutdownNow();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
