package sun.management;

import dalvik.run.Define;
import dalvik.run.Sandbox;

class VMManagementImpl_ {
    private static boolean compTimeMonitoringSupport;
    private static boolean threadContentionMonitoringSupport;
    private static boolean currentThreadCpuTimeSupport;
    private static boolean otherThreadCpuTimeSupport;
    private static boolean objectMonitorUsageSupport;
    private static boolean synchronizerUsageSupport;
    private static boolean threadAllocatedMemorySupport;

    private static void initOptionalSupportFields() {
        compTimeMonitoringSupport = true;
        threadContentionMonitoringSupport = true;
        currentThreadCpuTimeSupport = true;
        otherThreadCpuTimeSupport = true;
        objectMonitorUsageSupport = true;
        synchronizerUsageSupport = true;
        threadAllocatedMemorySupport = true;
    }

    /** Of the specification that JDK 17 follows. */
    private static String getVersion0() {
        return "3.0";
    }

    public boolean isThreadCpuTimeEnabled() {
        return true;
    }

    public boolean isThreadAllocatedMemoryEnabled() {
        return true;
    }

    /** Asks no resolver for the name, which the sandbox keeps to itself. */
    public String getVmId() {
        return getProcessId() + "@" + (Sandbox.ENABLED ? "localhost" : hostName());
    }

    public int getAvailableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }

    public String getCompilerName() {
        return getTotalCompileTime() < 0 ? null : "dalvik-run JIT";
    }

    public native long getTotalCompileTime();

    private native int getProcessId();

    @Define
    private static native String hostName();
}
