package android.os;

import android.util.Printer;
import java.util.List;

/**
 * The main thread has the main looper from the start, as an app's has. A command-line program, which on a device has
 * none, may still prepare its own.
 */
public final class Looper {
    private static final ThreadLocal<Looper> PREPARED = new ThreadLocal<>();
    private static boolean isMainPrepared;

    private final MessageQueue queue;
    private final Object handling = new Object();
    volatile Thread thread;
    private volatile Printer logging;

    Looper(Thread thread, boolean isMain) {
        this.thread = thread;
        queue = new MessageQueue(isMain);
    }

    public static void prepare() {
        requireUnprepared();
        PREPARED.set(new Looper(Thread.currentThread(), false));
    }

    public static synchronized void prepareMainLooper() {
        requireUnprepared();
        if (isMainPrepared) {
            throw new IllegalStateException("The main Looper has already been prepared.");
        }
        isMainPrepared = true;
        getMainLooper().thread = Thread.currentThread();
        PREPARED.set(getMainLooper());
    }

    private static void requireUnprepared() {
        if (PREPARED.get() != null) {
            throw new RuntimeException("Only one Looper may be created per thread");
        }
    }

    public static Looper getMainLooper() {
        return MainLoop.LOOPER;
    }

    public static Looper myLooper() {
        Looper prepared = PREPARED.get();
        return prepared == null && getMainLooper().isCurrentThread() ? getMainLooper() : prepared;
    }

    public static MessageQueue myQueue() {
        return myLooper().queue;
    }

    public static void loop() {
        Looper looper = myLooper();
        if (looper == null) {
            throw new RuntimeException("No Looper; Looper.prepare() wasn't called on this thread.");
        }
        boolean takesOver = looper == getMainLooper() && looper.thread == Thread.currentThread();
        if (takesOver) {
            MainLoop.setLooping(true);
        }
        try {
            while (looper.queue.awaitWork()) {
                looper.handleNext();
            }
        } finally {
            if (takesOver) {
                MainLoop.setLooping(false);
            }
        }
    }

    void handleNext() {
        synchronized (handling) {
            Message message = queue.takeDue();
            if (message == null) {
                return;
            }
            Printer printer = logging;
            if (printer != null) {
                printer.println(
                        ">>>>> Dispatching to " + message.target + " " + message.callback + ": " + message.what);
            }
            message.target.dispatchMessage(message);
            if (printer != null) {
                printer.println("<<<<< Finished to " + message.target + " " + message.callback);
            }
            message.wipe();
        }
    }

    public boolean isCurrentThread() {
        return getThread() == Thread.currentThread();
    }

    public Thread getThread() {
        Thread current = Thread.currentThread();
        return current != thread && this == getMainLooper() && MainLoop.isDeputy(current) ? current : thread;
    }

    public MessageQueue getQueue() {
        return queue;
    }

    public void setMessageLogging(Printer printer) {
        logging = printer;
    }

    public void quit() {
        queue.quit(false);
    }

    public void quitSafely() {
        queue.quit(true);
    }

    public void dump(Printer printer, String prefix) {
        printer.println(prefix + this);
        List<Message> pending = queue.pending();
        for (int i = 0; i < pending.size(); i++) {
            printer.println(prefix + "  Message " + i + ": " + pending.get(i));
        }
        printer.println(prefix + "  (Total messages: " + pending.size() + ")");
    }

    @Override
    public String toString() {
        return "Looper (" + thread.getName() + ", tid " + thread.getId() + ") {" + Integer.toHexString(hashCode())
                + "}";
    }
}
