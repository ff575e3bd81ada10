package java.util;

import dalvik.run.Define;

/** The library still merges long runs, shares the work of a parallel sort, and splits what is too long to copy. */
final class DualPivotQuicksort_ {
    static void sort(DualPivotQuicksort$Sorter_ sorter, int[] array, int bits, int from, int to) {
        if (!isForNative(to - from, sorter)) {
            original$sort(sorter, array, bits, from, to);
        } else if (!tryMergeRuns(null, array, from, to - from)) {
            sortNumbers(array, from, to - from);
        }
    }

    static void sort(DualPivotQuicksort$Sorter_ sorter, long[] array, int bits, int from, int to) {
        if (!isForNative(to - from, sorter)) {
            original$sort(sorter, array, bits, from, to);
        } else if (!tryMergeRuns(null, array, from, to - from)) {
            sortNumbers(array, from, to - from);
        }
    }

    static void sort(DualPivotQuicksort$Sorter_ sorter, float[] array, int bits, int from, int to) {
        if (!isForNative(to - from, sorter)) {
            original$sort(sorter, array, bits, from, to);
        } else if (!tryMergeRuns(null, array, from, to - from)) {
            sortNumbers(array, from, to - from);
        }
    }

    static void sort(DualPivotQuicksort$Sorter_ sorter, double[] array, int bits, int from, int to) {
        if (!isForNative(to - from, sorter)) {
            original$sort(sorter, array, bits, from, to);
        } else if (!tryMergeRuns(null, array, from, to - from)) {
            sortNumbers(array, from, to - from);
        }
    }

    /** The copy is outside the heap, so it is kept to the size of a thread's stack. */
    private static boolean isForNative(int count, Object sorter) {
        return count >= 32 && count <= (sorter == null ? 1 << 17 : 1 << 12);
    }

    @Define
    private static native void sortNumbers(Object array, int from, int count);

    private static native boolean tryMergeRuns(DualPivotQuicksort$Sorter_ sorter, int[] array, int from, int count);

    private static native void original$sort(DualPivotQuicksort$Sorter_ sorter, int[] array, int bits, int from, int to);

    private static native boolean tryMergeRuns(DualPivotQuicksort$Sorter_ sorter, long[] array, int from, int count);

    private static native void original$sort(DualPivotQuicksort$Sorter_ sorter, long[] array, int bits, int from, int to);

    private static native boolean tryMergeRuns(DualPivotQuicksort$Sorter_ sorter, float[] array, int from, int count);

    private static native void original$sort(DualPivotQuicksort$Sorter_ sorter, float[] array, int bits, int from, int to);

    private static native boolean tryMergeRuns(DualPivotQuicksort$Sorter_ sorter, double[] array, int from, int count);

    private static native void original$sort(DualPivotQuicksort$Sorter_ sorter, double[] array, int bits, int from, int to);
}
