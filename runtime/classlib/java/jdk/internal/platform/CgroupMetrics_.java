package jdk.internal.platform;

import dalvik.run.Machine;
import dalvik.run.Sandbox;

class CgroupMetrics_ {
    private static boolean isUseContainerSupport() {
        return !Sandbox.ENABLED;
    }

    private static long getTotalMemorySize0() {
        return Machine.totalMemory();
    }

    private static long getTotalSwapSize0() {
        return Machine.totalSwap();
    }
}
