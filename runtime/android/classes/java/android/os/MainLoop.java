package android.os;

import java.util.Arrays;
import java.util.Comparator;

/**
 * Serves the main looper for a program that never calls {@link Looper#loop} itself. Its main thread is busy with the
 * program, as if with one long message. So a daemon handles messages in its place, but only while it waits or after it
 * has ended: that keeps the order that an app relies on, and lets it post and then wait for the result.
 * What is due when the program ends gets a second to be handled.
 */
final class MainLoop {
    static final Looper LOOPER = new Looper(findMainThread(), true);

    private static final long GRACE_MILLIS = 1000;

    private static Thread deputy;
    private static boolean hasHook;
    private static volatile boolean isLooping;

    private MainLoop() {}

    private static Thread findMainThread() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[root.activeCount() + 1];
        return Arrays.stream(threads, 0, root.enumerate(threads))
                .filter(thread -> thread.getName().equals("main"))
                .min(Comparator.comparingLong(Thread::getId))
                .orElse(Thread.currentThread());
    }

    static synchronized boolean isDeputy(Thread thread) {
        return thread == deputy;
    }

    static void setLooping(boolean looping) {
        isLooping = looping;
    }

    static synchronized void expectWork() {
        if (deputy == null && !isLooping) {
            deputy = new Thread(MainLoop::serve, "main");
            deputy.setDaemon(true);
            deputy.start();
            addHook();
        }
    }

    private static void addHook() {
        try {
            if (!hasHook) {
                Runtime.getRuntime().addShutdownHook(new Thread(MainLoop::awaitIdle, "main looper"));
            }
        } catch (IllegalStateException tooLate) {
            // The program is already ending.
        }
        hasHook = true;
    }

    private static void awaitIdle() {
        ConditionVariable idle = new ConditionVariable();
        if (!isLooping) {
            openWhenIdle(idle);
            idle.block(GRACE_MILLIS);
        }
    }

    private static void openWhenIdle(ConditionVariable idle) {
        new Handler(LOOPER).post(() -> {
            if (LOOPER.getQueue().isIdle()) {
                idle.open();
            } else {
                openWhenIdle(idle);
            }
        });
    }

    private static void serve() {
        try {
            while (LOOPER.getQueue().awaitWork() && !isLooping) {
                Thread.State state = LOOPER.thread.getState();
                if (state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED) {
                    SystemClock.sleep(1);
                } else {
                    LOOPER.handleNext();
                }
            }
        } finally {
            // What a message throws ends this thread, and is reported. The messages after it need another.
            synchronized (MainLoop.class) {
                deputy = null;
                expectWork();
            }
        }
    }
}
