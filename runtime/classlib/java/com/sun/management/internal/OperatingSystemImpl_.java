package com.sun.management.internal;

import dalvik.run.Machine;

class OperatingSystemImpl_ {
    private static void initialize0() {
        ProcessorLoads.start();
    }

    private long getCommittedVirtualMemorySize0() {
        return Machine.virtualMemory();
    }

    private long getTotalMemorySize0() {
        return Machine.totalMemory();
    }

    private long getFreeMemorySize0() {
        return Machine.freeMemory();
    }

    private long getTotalSwapSpaceSize0() {
        return Machine.totalSwap();
    }

    private long getFreeSwapSpaceSize0() {
        return Machine.freeSwap();
    }

    private long getOpenFileDescriptorCount0() {
        return Machine.openDescriptors();
    }

    private long getMaxFileDescriptorCount0() {
        return Machine.mostDescriptors();
    }

    private long getProcessCpuTime0() {
        return Machine.processCpuTime();
    }

    private double getProcessCpuLoad0() {
        return ProcessorLoads.ofProcess();
    }

    private double getCpuLoad0() {
        return ProcessorLoads.of(ProcessorLoads.ALL);
    }

    private double getSingleCpuLoad0(int processor) {
        return ProcessorLoads.of(processor);
    }

    private int getHostOnlineCpuCount0() {
        return ProcessorLoads.processors();
    }

    private int getHostConfiguredCpuCount0() {
        return ProcessorLoads.processors();
    }

    private long getHostTotalCpuTicks0() {
        long[] times = Machine.processorTimes();
        return times.length == 0 ? -1 : times[1];
    }
}
