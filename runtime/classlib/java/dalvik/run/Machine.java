package dalvik.run;

/** Figures of the machine and of this process, in bytes and nanoseconds. One that is not known is -1. */
public final class Machine {
    private Machine() {}

    public static native long totalMemory();

    public static native long freeMemory();

    public static native long totalSwap();

    public static native long freeSwap();

    public static native long virtualMemory();

    public static native long openDescriptors();

    public static native long mostDescriptors();

    public static native long processCpuTime();

    public static native long threadCpuTime();

    /** Busy and total time, for all processors together and then for each. Empty if they are not known. */
    public static native long[] processorTimes();
}
