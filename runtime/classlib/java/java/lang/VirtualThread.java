package java.lang;

import java.util.Locale;

/** A thread of the system like any other, with a virtual thread's rules: it is a daemon, of one priority and group. */
final class VirtualThread extends Thread {
    private static final ThreadGroup GROUP = new ThreadGroup(rootGroup(), "VirtualThreads");

    /** A program may start very many. */
    private static final long STACK_SIZE = 1 << 20;

    VirtualThread(Runnable task, String name, boolean inheritsThreadLocals) {
        super(GROUP, task, name, STACK_SIZE, inheritsThreadLocals);
        setDaemon(true);
        setPriority(NORM_PRIORITY);
        ((Thread_) (Object) this).hasVirtualRules = true;
    }

    private static ThreadGroup rootGroup() {
        ThreadGroup group = currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    @Override
    public void run() {
        if (currentThread() == this) {
            super.run();
        }
    }

    @Override
    public String toString() {
        String name = getName().isEmpty() ? "" : "," + getName();
        return "VirtualThread[#" + getId() + name + "]/" + getState().name().toLowerCase(Locale.ROOT);
    }
}
