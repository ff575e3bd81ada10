package java.util.concurrent;

import dalvik.run.Define;

class ForkJoinWorkerThread_ {
    ForkJoinPool.WorkQueue workQueue;

    ForkJoinWorkerThread_(ThreadGroup group, ForkJoinPool pool, boolean useSystemLoader, boolean clearsThreadLocals) {}

    @Define
    protected ForkJoinWorkerThread_(ThreadGroup group, ForkJoinPool pool, boolean preserveThreadLocals) {
        this(group, pool, false, !preserveThreadLocals);
    }

    public int getQueuedTaskCount() {
        return workQueue.queueSize();
    }
}
