package com.sun.management.internal;

import dalvik.run.Machine;

/** The share of their time that processors have been busy since the last such question, or -1 if it is not known. */
final class ProcessorLoads {
    static final int ALL = -1;

    private static long[] lastTimes;
    private static long lastProcessTime, lastClock;

    private ProcessorLoads() {}

    static synchronized void start() {
        lastTimes = Machine.processorTimes();
        lastProcessTime = Machine.processCpuTime();
        lastClock = System.nanoTime();
    }

    static synchronized int processors() {
        return Math.max(lastTimes.length / 2 - 1, Runtime.getRuntime().availableProcessors());
    }

    static synchronized double of(int processor) {
        long[] times = Machine.processorTimes();
        int busy = 2 * (processor + 1), total = busy + 1;
        if (total >= Math.min(times.length, lastTimes.length)) {
            return -1;
        }
        double load = share(times[busy] - lastTimes[busy], times[total] - lastTimes[total]);
        System.arraycopy(times, busy, lastTimes, busy, 2);
        return load;
    }

    static synchronized double ofProcess() {
        long time = Machine.processCpuTime(), clock = System.nanoTime();
        double load = share(time - lastProcessTime, (clock - lastClock) * processors());
        lastProcessTime = time;
        lastClock = clock;
        return load;
    }

    private static double share(long part, long whole) {
        return whole <= 0 ? 0 : Math.min(1, Math.max(0, (double) part / whole));
    }
}
