package android.os;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

public abstract class AsyncTask<Params, Progress, Result> {
    private static final int MOST_THREADS = 20;
    private static final AtomicInteger THREAD_COUNT = new AtomicInteger();

    public static final Executor THREAD_POOL_EXECUTOR = pool(MOST_THREADS);
    public static final Executor SERIAL_EXECUTOR = pool(1);

    public enum Status {
        PENDING, RUNNING, FINISHED
    }

    private final Handler main = new Handler(Looper.getMainLooper());
    private final AtomicBoolean isClaimed = new AtomicBoolean();
    private final FutureTask<Result> future = new FutureTask<>(this::work);
    private volatile Status status = Status.PENDING;
    private volatile boolean isCancelled;
    private Params[] arguments;

    /** Its threads are daemons, since an app's process ends without waiting for them. */
    private static Executor pool(int size) {
        return new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            Thread thread = new Thread(task, "AsyncTask #" + THREAD_COUNT.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        });
    }

    @SuppressWarnings("unchecked")
    protected abstract Result doInBackground(Params... arguments);

    // A subclass overrides what it wants to hear of.

    protected void onPreExecute() {}

    protected void onPostExecute(Result result) {}

    @SuppressWarnings("unchecked")
    protected void onProgressUpdate(Progress... values) {}

    protected void onCancelled() {}

    protected void onCancelled(Result result) {
        onCancelled();
    }

    public static void execute(Runnable task) {
        SERIAL_EXECUTOR.execute(task);
    }

    @SafeVarargs
    public final AsyncTask<Params, Progress, Result> execute(Params... arguments) {
        return executeOnExecutor(SERIAL_EXECUTOR, arguments);
    }

    @SafeVarargs
    public final AsyncTask<Params, Progress, Result> executeOnExecutor(Executor executor, Params... arguments) {
        if (status != Status.PENDING) {
            throw new IllegalStateException("Cannot execute task: the task " + (status == Status.RUNNING
                    ? "is already running." : "has already been executed (a task can be executed only once)"));
        }
        status = Status.RUNNING;
        onPreExecute();
        this.arguments = arguments;
        executor.execute(() -> {
            future.run();
            rethrowFailure();
        });
        return this;
    }

    private Result work() {
        if (isClaimed.getAndSet(true)) {
            return null;
        }
        Result result = null;
        boolean hasReturned = false;
        try {
            result = doInBackground(arguments);
            hasReturned = true;
            return result;
        } finally {
            isCancelled |= !hasReturned;
            finish(result);
        }
    }

    private void rethrowFailure() {
        try {
            future.get();
        } catch (ExecutionException failure) {
            throw new RuntimeException("An error occurred while executing doInBackground()", failure.getCause());
        } catch (InterruptedException | CancellationException cancelled) {
            // The task has been told, by onCancelled.
        }
    }

    private void finish(Result result) {
        main.post(() -> {
            if (isCancelled) {
                onCancelled(result);
            } else {
                onPostExecute(result);
            }
            status = Status.FINISHED;
        });
    }

    @SafeVarargs
    protected final void publishProgress(Progress... values) {
        if (!isCancelled) {
            main.post(() -> onProgressUpdate(values));
        }
    }

    public final boolean cancel(boolean mayInterrupt) {
        isCancelled = true;
        if (!isClaimed.getAndSet(true)) {
            finish(null);
        }
        return future.cancel(mayInterrupt);
    }

    public final boolean isCancelled() {
        return isCancelled;
    }

    public final Status getStatus() {
        return status;
    }

    public final Result get() throws InterruptedException, ExecutionException {
        return future.get();
    }

    public final Result get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException,
            TimeoutException {
        return future.get(timeout, unit);
    }
}
