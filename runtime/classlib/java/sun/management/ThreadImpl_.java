package sun.management;

import dalvik.run.Define;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The JDK names threads by their ids, and the current one by 0. */
class ThreadImpl_ {
    private static Thread[] withIds(long... ids) {
        Map<Long, Thread> live = new HashMap<>();
        for (Thread thread : getThreads()) {
            live.put(thread.getId(), thread);
        }
        Thread[] threads = new Thread[ids.length];
        for (int index = 0; index < ids.length; index++) {
            threads[index] = live.get(ids[index]);
        }
        return threads;
    }

    private static Thread withId(long id) {
        return id == 0 ? Thread.currentThread() : withIds(id)[0];
    }

    private static void getThreadInfo1(long[] ids, int mostFrames, ThreadInfo[] infos) {
        System.arraycopy(describe(withIds(ids), mostFrames, false, false), 0, infos, 0, infos.length);
    }

    private static ThreadInfo[] dumpThreads0(long[] ids, boolean monitors, boolean synchronizers, int mostFrames) {
        ThreadInfo[] infos = describe(ids == null ? getThreads() : withIds(ids), mostFrames, monitors, synchronizers);
        int count = 0;
        for (ThreadInfo info : infos) {
            if (info != null || ids != null) {
                infos[count++] = info;
            }
        }
        return Arrays.copyOf(infos, count);
    }

    private static long getThreadTotalCpuTime0(long id) {
        return cpuTime(withId(id), false);
    }

    private static void getThreadTotalCpuTime1(long[] ids, long[] figures) {
        Thread[] threads = withIds(ids);
        for (int index = 0; index < ids.length; index++) {
            figures[index] = cpuTime(threads[index], false);
        }
    }

    private static long getThreadUserCpuTime0(long id) {
        return cpuTime(withId(id), true);
    }

    private static void getThreadUserCpuTime1(long[] ids, long[] figures) {
        Thread[] threads = withIds(ids);
        for (int index = 0; index < ids.length; index++) {
            figures[index] = cpuTime(threads[index], true);
        }
    }

    private static long getThreadAllocatedMemory0(long id) {
        return allocatedBytes(withId(id));
    }

    private static void getThreadAllocatedMemory1(long[] ids, long[] figures) {
        Thread[] threads = withIds(ids);
        for (int index = 0; index < ids.length; index++) {
            figures[index] = allocatedBytes(threads[index]);
        }
    }

    private static long getTotalThreadAllocatedMemory() {
        return allAllocatedBytes();
    }

    private static Thread[] findMonitorDeadlockedThreads0() {
        return deadlocked(false);
    }

    private static Thread[] findDeadlockedThreads0() {
        return deadlocked(true);
    }

    /** These two cost nothing, so the VM always counts, and the bean remembers whether to tell. */
    private static void setThreadCpuTimeEnabled0(boolean on) {}

    private static void setThreadAllocatedMemoryEnabled0(boolean on) {}

    /** The VM does this as it starts to time. */
    private static void resetContentionTimes0(long id) {}

    private static native Thread[] getThreads();

    @Define
    private static native ThreadInfo[] describe(Thread[] threads, int mostFrames, boolean monitors, boolean synchronizers);

    @Define
    private static native long cpuTime(Thread thread, boolean onlyUser);

    @Define
    private static native long allocatedBytes(Thread thread);

    @Define
    private static native long allAllocatedBytes();

    @Define
    private static native Thread[] deadlocked(boolean withSynchronizers);
}
