package jdk.internal.net.http;

import java.time.Duration;

final class HttpClientFacade_ {
    HttpClientImpl_ impl;

    public void shutdown() {
        impl.shutdown();
    }

    public void shutdownNow() {
        impl.shutdownNow();
    }

    public boolean awaitTermination(Duration limit) throws InterruptedException {
        return impl.awaitTermination(limit);
    }

    public boolean isTerminated() {
        return impl.isTerminated();
    }
}
