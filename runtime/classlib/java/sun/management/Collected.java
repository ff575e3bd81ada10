package sun.management;

import java.lang.management.MemoryUsage;
import java.util.Arrays;

/** What one collection did. Times are milliseconds, and count from the VM's start. */
public final class Collected {
    private static final int FULL = 0, EXPLICIT = 1, NUMBER = 2, TOTAL_PAUSE = 3, START = 4, END = 5;
    private static final int BEFORE = 6, AFTER = BEFORE + Pools.COUNT * Pools.FIGURES;

    private final long[] figures;

    Collected(long[] figures) {
        this.figures = figures;
    }

    /** Null if the collector of that name has not run. */
    public static Collected latestBy(String collector) {
        return latest(collector.equals(Pools.FULL_COLLECTOR));
    }

    static Collected latest(boolean full) {
        long[] figures = latestFigures(full);
        return figures == null ? null : new Collected(figures);
    }

    public String collector() {
        return figures[FULL] != 0 ? Pools.FULL_COLLECTOR : Pools.MINOR_COLLECTOR;
    }

    public String action() {
        return figures[FULL] != 0 ? "end of major GC" : "end of minor GC";
    }

    public String cause() {
        return figures[EXPLICIT] != 0 ? "System.gc()" : "Allocation Failure";
    }

    /** Among its collector's, from 1. */
    public long number() {
        return figures[NUMBER];
    }

    /** Of its collector, so far. */
    long totalPause() {
        return figures[TOTAL_PAUSE];
    }

    public long startTime() {
        return figures[START];
    }

    public long endTime() {
        return figures[END];
    }

    public MemoryUsage[] before() {
        return usages(BEFORE);
    }

    public MemoryUsage[] after() {
        return usages(AFTER);
    }

    private MemoryUsage[] usages(int start) {
        long[] pools = Arrays.copyOfRange(figures, start, figures.length);
        MemoryUsage[] usages = new MemoryUsage[Pools.COUNT];
        Arrays.setAll(usages, pool -> Pools.usage(pools, pool));
        return usages;
    }

    private static native long[] latestFigures(boolean full);
}
