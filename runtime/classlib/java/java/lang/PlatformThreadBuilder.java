package java.lang;

import java.util.Objects;

final class PlatformThreadBuilder extends ThreadBuilder implements Thread_.Builder.OfPlatform {
    // Where these are null, a thread takes after the one that makes it.
    private ThreadGroup group;
    private Boolean daemon;
    private Integer priority;

    private long stackSize;

    @Override
    Thread create(Runnable task, String name, boolean inheritsThreadLocals) {
        Thread thread = new Thread(group, task, name != null ? name : Thread_.nextName(), stackSize, inheritsThreadLocals);
        if (daemon != null) {
            thread.setDaemon(daemon);
        }
        if (priority != null) {
            thread.setPriority(priority);
        }
        return thread;
    }

    @Override
    public OfPlatform name(String name) {
        setName(name);
        return this;
    }

    @Override
    public OfPlatform name(String prefix, long start) {
        setName(prefix, start);
        return this;
    }

    @Override
    public OfPlatform inheritInheritableThreadLocals(boolean inherit) {
        setInherits(inherit);
        return this;
    }

    @Override
    public OfPlatform uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler) {
        setHandler(handler);
        return this;
    }

    @Override
    public OfPlatform group(ThreadGroup group) {
        this.group = Objects.requireNonNull(group);
        return this;
    }

    @Override
    public OfPlatform daemon(boolean daemon) {
        this.daemon = daemon;
        return this;
    }

    @Override
    public OfPlatform priority(int priority) {
        if (priority < Thread.MIN_PRIORITY || priority > Thread.MAX_PRIORITY) {
            throw new IllegalArgumentException();
        }
        this.priority = priority;
        return this;
    }

    @Override
    public OfPlatform stackSize(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException();
        }
        stackSize = bytes;
        return this;
    }
}
