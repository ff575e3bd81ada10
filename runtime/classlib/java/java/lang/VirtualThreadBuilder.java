package java.lang;

final class VirtualThreadBuilder extends ThreadBuilder implements Thread_.Builder.OfVirtual {
    @Override
    Thread create(Runnable task, String name, boolean inheritsThreadLocals) {
        return new VirtualThread(task, name != null ? name : "", inheritsThreadLocals);
    }

    @Override
    public OfVirtual name(String name) {
        setName(name);
        return this;
    }

    @Override
    public OfVirtual name(String prefix, long start) {
        setName(prefix, start);
        return this;
    }

    @Override
    public OfVirtual inheritInheritableThreadLocals(boolean inherit) {
        setInherits(inherit);
        return this;
    }

    @Override
    public OfVirtual uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler) {
        setHandler(handler);
        return this;
    }
}
