package android.os;

import android.util.Log;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** Messages in order of when they are due, and then of sending. */
public final class MessageQueue {
    public interface IdleHandler {
        /** False to be removed. */
        boolean queueIdle();
    }

    /** Not the queue itself, which an app can lock. */
    private final Object lock = new Object();
    private final NavigableMap<Long, Deque<Message>> byTime = new TreeMap<>();
    private final List<IdleHandler> idleHandlers = new CopyOnWriteArrayList<>();
    private final boolean isMain;
    private boolean isQuitting;
    /** The idle handlers run once each time that the queue runs dry. */
    private boolean owesIdleCall = true;

    MessageQueue(boolean isMain) {
        this.isMain = isMain;
    }

    public boolean isIdle() {
        synchronized (lock) {
            return millisToNext() > 0;
        }
    }

    private long millisToNext() {
        return byTime.isEmpty() ? Long.MAX_VALUE : Math.max(byTime.firstKey(), 0) - SystemClock.uptimeMillis();
    }

    public void addIdleHandler(IdleHandler handler) {
        idleHandlers.add(Objects.requireNonNull(handler, "Can't add a null IdleHandler"));
        if (isMain) {
            MainLoop.expectWork();
        }
    }

    public void removeIdleHandler(IdleHandler handler) {
        idleHandlers.remove(handler);
    }

    /** A time of 0 means before all others. */
    boolean add(Message message, long when) {
        synchronized (lock) {
            if (message.isInUse) {
                throw new IllegalStateException(message + " This message is already in use.");
            }
            if (isQuitting) {
                Log.w("MessageQueue", message.target + " sending message to a Handler on a dead thread");
                message.wipe();
                return false;
            }
            message.isInUse = true;
            message.when = when;
            Deque<Message> peers = byTime.computeIfAbsent(when, time -> new ArrayDeque<>());
            if (when == 0) {
                peers.addFirst(message);
            } else {
                peers.addLast(message);
            }
            lock.notifyAll();
        }
        if (isMain) {
            MainLoop.expectWork();
        }
        return true;
    }

    /** Waits until a message or the idle handlers are due. False if none ever will be. It keeps an interrupt. */
    boolean awaitWork() {
        boolean wasInterrupted = false;
        try {
            synchronized (lock) {
                for (long millis = millisToNext(); millis > 0; millis = millisToNext()) {
                    if (isQuitting || owesIdleCall) {
                        return !isQuitting;
                    }
                    try {
                        lock.wait(millis);
                    } catch (InterruptedException kept) {
                        wasInterrupted = true;
                    }
                }
                return true;
            }
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The first message that is due. If there is none, the idle handlers get their turn. */
    Message takeDue() {
        synchronized (lock) {
            if (millisToNext() <= 0) {
                Deque<Message> first = byTime.firstEntry().getValue();
                if (first.size() == 1) {
                    byTime.pollFirstEntry();
                }
                owesIdleCall = true;
                return first.removeFirst();
            }
            if (!owesIdleCall) {
                return null;
            }
            owesIdleCall = false;
        }
        for (IdleHandler handler : idleHandlers) {
            if (!staysAfterCall(handler)) {
                idleHandlers.remove(handler);
            }
        }
        return null;
    }

    private static boolean staysAfterCall(IdleHandler handler) {
        try {
            return handler.queueIdle();
        } catch (Throwable thrown) {
            Log.wtf("MessageQueue", "IdleHandler threw exception", thrown);
            return false;
        }
    }

    List<Message> pending() {
        synchronized (lock) {
            return byTime.values().stream().flatMap(Deque::stream).toList();
        }
    }

    boolean has(Predicate<Message> wanted) {
        synchronized (lock) {
            for (Deque<Message> peers : byTime.values()) {
                for (Message message : peers) {
                    if (wanted.test(message)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    void remove(Predicate<Message> unwanted) {
        synchronized (lock) {
            for (Deque<Message> peers : byTime.values()) {
                for (Iterator<Message> each = peers.iterator(); each.hasNext(); ) {
                    Message message = each.next();
                    if (unwanted.test(message)) {
                        each.remove();
                        message.wipe();
                    }
                }
            }
            byTime.values().removeIf(Deque::isEmpty);
        }
    }

    void quit(boolean keepsDue) {
        if (isMain) {
            throw new IllegalStateException("Main thread not allowed to quit.");
        }
        synchronized (lock) {
            if (!isQuitting) {
                isQuitting = true;
                long now = SystemClock.uptimeMillis();
                remove(message -> !keepsDue || message.when > now);
                lock.notifyAll();
            }
        }
    }
}
