package android.os;

import java.util.concurrent.CompletableFuture;

public class HandlerThread extends Thread {
    private final CompletableFuture<Looper> looper = new CompletableFuture<>();

    public HandlerThread(String name) {
        super(name);
    }

    public HandlerThread(String name, int priority) {
        this(name);
    }

    /** For a subclass to override. */
    protected void onLooperPrepared() {}

    @Override
    public void run() {
        Looper.prepare();
        looper.complete(Looper.myLooper());
        onLooperPrepared();
        Looper.loop();
    }

    /** Null unless the thread is alive. */
    public Looper getLooper() {
        return isAlive() ? looper.join() : null;
    }

    public boolean quit() {
        Looper running = getLooper();
        if (running != null) {
            running.quit();
        }
        return running != null;
    }

    public boolean quitSafely() {
        Looper running = getLooper();
        if (running != null) {
            running.quitSafely();
        }
        return running != null;
    }
}
