package android.os;

import android.util.Printer;
import java.util.Objects;
import java.util.function.Predicate;

public class Handler {
    public interface Callback {
        boolean handleMessage(Message message);
    }

    private final Looper looper;
    private final MessageQueue queue;
    /** Packers replace it by this name. */
    final Callback mCallback;
    private final boolean isAsynchronous;
    private IBinder inbox;

    public Handler() {
        this((Callback) null);
    }

    public Handler(Callback callback) {
        this(currentLooper(), callback);
    }

    public Handler(Looper looper) {
        this(looper, null);
    }

    public Handler(Looper looper, Callback callback) {
        this(looper, callback, false);
    }

    /** Not in the SDK, but AndroidX and Kotlin's coroutines call it by reflection. */
    public Handler(Looper looper, Callback callback, boolean isAsynchronous) {
        this.looper = looper;
        this.queue = looper.getQueue();
        this.mCallback = callback;
        this.isAsynchronous = isAsynchronous;
    }

    private static Looper currentLooper() {
        Looper looper = Looper.myLooper();
        if (looper == null) {
            throw new RuntimeException(
                    "Can't create handler inside thread " + Thread.currentThread()
                            + " that has not called Looper.prepare()");
        }
        return looper;
    }

    public static Handler createAsync(Looper looper) {
        return new Handler(Objects.requireNonNull(looper, "looper must not be null"), null, true);
    }

    public static Handler createAsync(Looper looper, Callback callback) {
        Objects.requireNonNull(looper, "looper must not be null");
        return new Handler(looper, Objects.requireNonNull(callback, "callback must not be null"), true);
    }

    /** For a subclass to override. */
    public void handleMessage(Message message) {}

    public void dispatchMessage(Message message) {
        if (message.callback != null) {
            message.callback.run();
        } else if (mCallback == null || !mCallback.handleMessage(message)) {
            handleMessage(message);
        }
    }

    public String getMessageName(Message message) {
        return message.callback != null
                ? message.callback.getClass().getName() : "0x" + Integer.toHexString(message.what);
    }

    public final Message obtainMessage() {
        return Message.obtain(this);
    }

    public final Message obtainMessage(int what) {
        return Message.obtain(this, what);
    }

    public final Message obtainMessage(int what, Object obj) {
        return Message.obtain(this, what, obj);
    }

    public final Message obtainMessage(int what, int arg1, int arg2) {
        return Message.obtain(this, what, arg1, arg2);
    }

    public final Message obtainMessage(int what, int arg1, int arg2, Object obj) {
        return Message.obtain(this, what, arg1, arg2, obj);
    }

    private static Message running(Runnable task, Object token) {
        Message message = Message.obtain(null, task);
        message.obj = token;
        return message;
    }

    public final boolean post(Runnable task) {
        return postDelayed(task, 0);
    }

    public final boolean postAtTime(Runnable task, long uptimeMillis) {
        return postAtTime(task, null, uptimeMillis);
    }

    public final boolean postAtTime(Runnable task, Object token, long uptimeMillis) {
        return sendMessageAtTime(running(task, token), uptimeMillis);
    }

    public final boolean postDelayed(Runnable task, long delayMillis) {
        return postDelayed(task, null, delayMillis);
    }

    public final boolean postDelayed(Runnable task, Object token, long delayMillis) {
        return sendMessageDelayed(running(task, token), delayMillis);
    }

    public final boolean postAtFrontOfQueue(Runnable task) {
        return sendMessageAtFrontOfQueue(running(task, null));
    }

    public final boolean sendMessage(Message message) {
        return sendMessageDelayed(message, 0);
    }

    public final boolean sendEmptyMessage(int what) {
        return sendMessage(obtainMessage(what));
    }

    public final boolean sendEmptyMessageDelayed(int what, long delayMillis) {
        return sendMessageDelayed(obtainMessage(what), delayMillis);
    }

    public final boolean sendEmptyMessageAtTime(int what, long uptimeMillis) {
        return sendMessageAtTime(obtainMessage(what), uptimeMillis);
    }

    public final boolean sendMessageDelayed(Message message, long delayMillis) {
        return sendMessageAtTime(message, SystemClock.uptimeMillis() + Math.max(delayMillis, 0));
    }

    public boolean sendMessageAtTime(Message message, long uptimeMillis) {
        return enqueue(message, uptimeMillis);
    }

    public final boolean sendMessageAtFrontOfQueue(Message message) {
        return enqueue(message, 0);
    }

    private boolean enqueue(Message message, long when) {
        message.target = this;
        if (isAsynchronous) {
            message.setAsynchronous(true);
        }
        return queue.add(message, when);
    }

    /** This handler's messages that carry the very object, or any if it is null. */
    private Predicate<Message> carrying(Object token) {
        return message -> message.target == this && (token == null || message.obj == token);
    }

    private Predicate<Message> posts(Runnable task, Object token) {
        return carrying(token).and(message -> task != null && message.callback == task);
    }

    public final void removeCallbacks(Runnable task) {
        removeCallbacks(task, null);
    }

    public final void removeCallbacks(Runnable task, Object token) {
        queue.remove(posts(task, token));
    }

    public final void removeMessages(int what) {
        removeMessages(what, null);
    }

    public final void removeMessages(int what, Object obj) {
        queue.remove(carrying(obj).and(message -> message.what == what));
    }

    public final void removeCallbacksAndMessages(Object token) {
        queue.remove(carrying(token));
    }

    public final boolean hasMessages(int what) {
        return hasMessages(what, null);
    }

    public final boolean hasMessages(int what, Object obj) {
        return queue.has(carrying(obj).and(message -> message.what == what));
    }

    public final boolean hasCallbacks(Runnable task) {
        return queue.has(posts(task, null));
    }

    public final Looper getLooper() {
        return looper;
    }

    public final void dump(Printer printer, String prefix) {
        printer.println(prefix + this + " @ " + SystemClock.uptimeMillis());
        looper.dump(printer, prefix + "  ");
    }

    final IBinder inbox() {
        synchronized (queue) {
            if (inbox == null) {
                inbox = new Messenger.Inbox(this);
            }
            return inbox;
        }
    }

    @Override
    public String toString() {
        return "Handler (" + getClass().getName() + ") {" + Integer.toHexString(System.identityHashCode(this)) + "}";
    }
}
