package java.lang;

import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;

/** What both kinds of {@code Thread.Builder} have. */
abstract class ThreadBuilder implements Thread_.Builder, Cloneable {
    private String name;

    /** Null unless the names are numbered. */
    private AtomicLong counter;

    private boolean inherits = true;
    private Thread.UncaughtExceptionHandler handler;

    /** The name is null if none was given. */
    abstract Thread create(Runnable task, String name, boolean inheritsThreadLocals);

    final void setName(String name) {
        this.name = Objects.requireNonNull(name);
        counter = null;
    }

    final void setName(String prefix, long start) {
        Objects.requireNonNull(prefix);
        if (start < 0) {
            throw new IllegalArgumentException("'start' is negative");
        }
        name = prefix;
        counter = new AtomicLong(start);
    }

    final void setInherits(boolean inherits) {
        this.inherits = inherits;
    }

    final void setHandler(Thread.UncaughtExceptionHandler handler) {
        this.handler = Objects.requireNonNull(handler);
    }

    @Override
    public Thread unstarted(Runnable task) {
        Objects.requireNonNull(task);
        Thread thread = create(task, counter == null ? name : name + counter.getAndIncrement(), inherits);
        thread.setUncaughtExceptionHandler(handler);
        return thread;
    }

    @Override
    public Thread start(Runnable task) {
        Thread thread = unstarted(task);
        thread.start();
        return thread;
    }

    @Override
    public ThreadFactory factory() {
        try {
            ThreadBuilder frozen = (ThreadBuilder) clone();
            frozen.counter = counter == null ? null : new AtomicLong(counter.get());
            return frozen::unstarted;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
