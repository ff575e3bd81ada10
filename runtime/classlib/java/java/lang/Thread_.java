package java.lang;

import dalvik.run.Android;
import dalvik.run.Define;
import dalvik.system.VMStack;
import java.security.AccessControlContext;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** What Java 21 made final is not, since a subclass that was built for 17 may have a method of that name. */
public class Thread_ {
    private ClassLoader contextClassLoader;
    private long tid;

    @SuppressWarnings("removal")
    public AccessControlContext inheritedAccessControlContext;

    /** The context of the innermost {@code doPrivileged}, or its action if it names none. */
    @Define public Object privilege;

    @Define boolean hasVirtualRules;

    @Define int openStackWalks;

    public ClassLoader getContextClassLoader() {
        return ClassLoader_.constructed(contextClassLoader);
    }

    public StackTraceElement[] getStackTrace() {
        Thread thread = (Thread) (Object) this;
        if (thread != Thread.currentThread()) {
            return original$getStackTrace();
        }
        return Android.ENABLED ? VMStack.getThreadStackTrace(thread) : new Exception().getStackTrace();
    }

    private native StackTraceElement[] original$getStackTrace();

    public final void stop() {
        refuseOnAndroid();
        original$stop();
    }

    public final void suspend() {
        refuseOnAndroid();
        original$suspend();
    }

    public final void resume() {
        refuseOnAndroid();
        original$resume();
    }

    private static void refuseOnAndroid() {
        if (Android.ENABLED) {
            throw new UnsupportedOperationException();
        }
    }

    private native void original$stop();

    private native void original$suspend();

    private native void original$resume();

    public long threadId() {
        return tid;
    }

    public boolean isVirtual() {
        return hasVirtualRules;
    }

    public final void setDaemon(boolean daemon) {
        if (hasVirtualRules && !daemon) {
            throw new IllegalArgumentException("'false' not legal for virtual threads");
        }
        original$setDaemon(daemon);
    }

    public final void setPriority(int priority) {
        boolean isValid = priority >= Thread.MIN_PRIORITY && priority <= Thread.MAX_PRIORITY;
        if (!isValid && Android.ENABLED) {
            throw new IllegalArgumentException("Priority out of range: " + priority);
        }
        if (!hasVirtualRules || !isValid) {
            original$setPriority(priority);
        }
    }

    public static void sleep(Duration duration) throws InterruptedException {
        long nanos = TimeUnit.NANOSECONDS.convert(duration);
        if (nanos >= 0) {
            Thread.sleep(nanos / 1_000_000, (int) (nanos % 1_000_000));
        }
    }

    public boolean join(Duration duration) throws InterruptedException {
        Thread thread = (Thread) (Object) this;
        long nanos = TimeUnit.NANOSECONDS.convert(duration);
        if (thread.getState() == Thread.State.NEW) {
            throw new IllegalThreadStateException("Thread not started");
        }
        TimeUnit.NANOSECONDS.timedJoin(thread, nanos);
        return !thread.isAlive();
    }

    public static Builder.OfPlatform ofPlatform() {
        return new PlatformThreadBuilder();
    }

    public static Builder.OfVirtual ofVirtual() {
        return new VirtualThreadBuilder();
    }

    public static Thread startVirtualThread(Runnable task) {
        return ofVirtual().start(task);
    }

    static String nextName() {
        return "Thread-" + nextThreadNum();
    }

    private static native int nextThreadNum();

    private native void original$setDaemon(boolean daemon);

    private native void original$setPriority(int priority);

    public interface Builder {
        Builder name(String name);

        Builder name(String prefix, long start);

        Builder inheritInheritableThreadLocals(boolean inherit);

        Builder uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler);

        Thread unstarted(Runnable task);

        Thread start(Runnable task);

        ThreadFactory factory();

        interface OfPlatform extends Builder {
            OfPlatform name(String name);

            OfPlatform name(String prefix, long start);

            OfPlatform inheritInheritableThreadLocals(boolean inherit);

            OfPlatform uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler);

            OfPlatform group(ThreadGroup group);

            OfPlatform daemon(boolean daemon);

            default OfPlatform daemon() {
                return daemon(true);
            }

            OfPlatform priority(int priority);

            OfPlatform stackSize(long bytes);
        }

        interface OfVirtual extends Builder {
            OfVirtual name(String name);

            OfVirtual name(String prefix, long start);

            OfVirtual inheritInheritableThreadLocals(boolean inherit);

            OfVirtual uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler);
        }
    }
}
