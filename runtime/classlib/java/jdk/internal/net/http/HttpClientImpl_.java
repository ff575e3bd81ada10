package jdk.internal.net.http;

import dalvik.run.Define;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.PushPromiseHandler;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** Java 17's client ends once its facade has been collected and its work is done. Shutting down lets go of the facade early. */
final class HttpClientImpl_ {
    private HttpClientImpl$SelectorManager_ selmgr;
    private WeakReference<HttpClientFacade> facadeRef;

    @Define private Set<CompletableFuture<?>> unanswered;

    private void start() {
        unanswered = ConcurrentHashMap.newKeySet();
        original$start();
    }

    private <T> CompletableFuture<HttpResponse<T>> sendAsync(
            HttpRequest request, BodyHandler<T> body, PushPromiseHandler<T> pushes, Executor executor) {
        // This keeps the client going until the request does.
        reference();
        try {
            if (facadeRef.get() == null) {
                return CompletableFuture.failedFuture(new IOException("closed"));
            }
            CompletableFuture<HttpResponse<T>> response = original$sendAsync(request, body, pushes, executor);
            unanswered.add(response);
            response.whenComplete((result, failure) -> unanswered.remove(response));
            if (selmgr.isInterrupted()) {
                shutdownNow();
            }
            return response;
        } finally {
            unreference();
        }
    }

    public void shutdown() {
        facadeRef.clear();
        selmgr.wakeupSelector();
    }

    public void shutdownNow() {
        shutdown();
        selmgr.interrupt();
        unanswered.forEach(response -> response.completeExceptionally(new IOException("shutdownNow")));
    }

    public boolean awaitTermination(Duration limit) throws InterruptedException {
        return ((Thread_) (Object) selmgr).join(limit);
    }

    public boolean isTerminated() {
        return !selmgr.isAlive();
    }

    final native long reference();

    final native long unreference();

    private native void original$start();

    private native <T> CompletableFuture<HttpResponse<T>> original$sendAsync(
            HttpRequest request, BodyHandler<T> body, PushPromiseHandler<T> pushes, Executor executor);
}
