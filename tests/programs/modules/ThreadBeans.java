import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** What the thread bean says of threads that hold, wait and deadlock. */
public class ThreadBeans {
    static final com.sun.management.ThreadMXBean BEAN = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    static class Left {}

    static class Right {}

    static Object kept;

    static Thread start(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) Thread.sleep(2);
    }

    static void meet(Phaser both) {
        both.arriveAndAwaitAdvance();
    }

    static void outer(Object first, Object second, Phaser both) {
        synchronized (first) {
            meet(both);
            inner(first, second);
        }
    }

    static void inner(Object first, Object second) {
        synchronized (first) {
            synchronized (second) {
                kept = second;
            }
        }
    }

    static void cross(Lock first, Lock second, Phaser both) {
        first.lock();
        meet(both);
        second.lock();
    }

    static void describe(long[] ids) {
        ThreadInfo[] infos = BEAN.getThreadInfo(ids, true, true);
        Arrays.sort(infos, Comparator.comparing(ThreadInfo::getThreadName));
        for (ThreadInfo info : infos) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " on " + info.getLockInfo().getClassName() + " of " + info.getLockOwnerName());
            for (MonitorInfo monitor : info.getLockedMonitors()) {
                System.out.println("  holds " + monitor.getClassName() + " in " + monitor.getLockedStackFrame().getMethodName() + " at " + monitor.getLockedStackDepth());
            }
            for (LockInfo synchronizer : info.getLockedSynchronizers()) {
                System.out.println("  owns " + synchronizer.getClassName());
            }
        }
    }

    static int count(long[] ids) {
        return ids == null ? 0 : ids.length;
    }

    static void deadlocks() throws Exception {
        System.out.println("deadlocked: " + BEAN.findDeadlockedThreads());
        Object left = new Left(), right = new Right();
        Lock up = new ReentrantLock(), down = new ReentrantLock(true);
        Phaser monitors = new Phaser(2), locks = new Phaser(2);
        start("a", () -> outer(left, right, monitors));
        start("b", () -> outer(right, left, monitors));
        start("c", () -> cross(up, down, locks));
        start("d", () -> cross(down, up, locks));
        await(() -> count(BEAN.findDeadlockedThreads()) == 4);
        System.out.println("on monitors: " + count(BEAN.findMonitorDeadlockedThreads()));
        describe(BEAN.findDeadlockedThreads());
        System.out.println("all: " + Arrays.stream(BEAN.dumpAllThreads(false, false, 1)).filter(info -> info.getThreadName().length() == 1).count());
    }

    static void waiting() throws Exception {
        Object lock = new Left();
        Thread waiter = start("waiter", () -> {
            synchronized (lock) {
                try {
                    lock.wait();
                } catch (InterruptedException asked) {
                    kept = asked;
                }
            }
        });
        await(() -> waiter.getState() == Thread.State.WAITING);
        describe(new long[] {waiter.getId()});
        ThreadInfo info = BEAN.getThreadInfo(waiter.getId(), 1);
        System.out.println(info.getStackTrace().length + " frame, waited " + info.getWaitedCount() + " for " + info.getWaitedTime());
        System.out.println("its lock: " + (info.getLockInfo().getIdentityHashCode() == System.identityHashCode(lock)));
        waiter.interrupt();
        waiter.join();
        System.out.println("ended: " + BEAN.getThreadInfo(waiter.getId()) + " " + BEAN.getThreadCpuTime(waiter.getId()));

        BEAN.setThreadContentionMonitoringEnabled(true);
        synchronized (lock) {
            Thread blocked = start("blocked", () -> inner(lock, lock));
            await(() -> BEAN.getThreadInfo(blocked.getId()).getBlockedTime() >= 20);
            System.out.println("blocked: " + BEAN.getThreadInfo(blocked.getId()).getBlockedCount());
        }
    }

    static void running() throws Exception {
        CountDownLatch asked = new CountDownLatch(1);
        Thread busy = start("busy", () -> {
            while (asked.getCount() > 0) Thread.yield();
        });
        System.out.println("never paused: " + busy.getState() + " " + BEAN.getThreadInfo(busy.getId()).getThreadState());
        asked.countDown();
        busy.join();
    }

    static void accounts() throws Exception {
        long started = BEAN.getTotalStartedThreadCount();
        CountDownLatch done = new CountDownLatch(1);
        Thread worker = start("worker", () -> {
            for (int round = 0; round < 2000; round++) kept = new byte[round % 2 == 0 ? 8 : 1000];
            while (BEAN.getCurrentThreadCpuTime() < 30_000_000) kept = null;
            done.countDown();
            while (true) LockSupport.park();
        });
        done.await();
        long bytes = BEAN.getThreadAllocatedBytes(worker.getId());
        System.out.println("allocated: " + (bytes > 1_008_000 && bytes < 1_200_000));
        long time = BEAN.getThreadCpuTime(worker.getId());
        System.out.println("ran: " + (time >= 30_000_000 && BEAN.getThreadUserTime(worker.getId()) < time + 20_000_000));
        System.out.println("counted: " + (BEAN.getTotalStartedThreadCount() > started && BEAN.getPeakThreadCount() >= 2));
        BEAN.resetPeakThreadCount();
        System.out.println("the peak is reset: " + (BEAN.getPeakThreadCount() <= BEAN.getThreadCount()));
        int daemons = BEAN.getDaemonThreadCount();
        System.out.println("others are daemons: " + (daemons >= 1 && BEAN.getThreadCount() > daemons));
    }

    public static void main(String[] args) throws Exception {
        running();
        accounts();
        waiting();
        deadlocks();
    }
}
