package sun.management;

import com.sun.management.internal.GarbageCollectorExtImpl;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Arrays;
import java.util.List;

/** The memory pools and their managers. They are named as those of HotSpot's serial collector, which tools know. */
final class Pools {
    static final int EDEN = 0, SURVIVORS = 1, TENURED = 2, CLASSES = 3, CODE = 4, COUNT = 5;

    /** For each pool, the VM gives what is used, what is committed, and the limit. */
    static final int FIGURES = 3;

    static final String MINOR_COLLECTOR = "Copy", FULL_COLLECTOR = "MarkSweepCompact";

    private static final long UNDEFINED = -1;
    private static final List<String> NAMES = List.of("Eden Space", "Survivor Space", "Tenured Gen", "Metaspace", "CodeCache");
    private static final String CLASS_MANAGER = "Metaspace Manager", CODE_MANAGER = "CodeCacheManager";

    private Pools() {}

    static int numberOf(String name) {
        return NAMES.indexOf(name);
    }

    static MemoryPoolMXBean[] makePools() {
        MemoryPoolMXBean[] pools = new MemoryPoolMXBean[COUNT];
        for (int pool = 0; pool < COUNT; pool++) {
            boolean isHeap = pool <= TENURED;
            pools[pool] = new MemoryPoolImpl(NAMES.get(pool), isHeap, pool >= TENURED ? 0 : UNDEFINED, isHeap ? 0 : UNDEFINED);
        }
        return pools;
    }

    static MemoryManagerMXBean[] makeManagers() {
        return new MemoryManagerMXBean[] {
            new GarbageCollectorExtImpl(MINOR_COLLECTOR), new GarbageCollectorExtImpl(FULL_COLLECTOR),
            new MemoryManagerImpl(CLASS_MANAGER), new MemoryManagerImpl(CODE_MANAGER),
        };
    }

    static MemoryPoolMXBean[] managedBy(String manager) {
        return Arrays.stream(MemoryImpl.getMemoryPools()).filter(pool -> manages(manager, numberOf(pool.getName()))).toArray(MemoryPoolMXBean[]::new);
    }

    static MemoryManagerMXBean[] managersOf(int pool) {
        return Arrays.stream(MemoryImpl.getMemoryManagers()).filter(manager -> manages(manager.getName(), pool)).toArray(MemoryManagerMXBean[]::new);
    }

    static boolean manages(String manager, int pool) {
        return switch (manager) {
            case MINOR_COLLECTOR -> pool <= SURVIVORS;
            case FULL_COLLECTOR -> pool <= TENURED;
            case CLASS_MANAGER -> pool == CLASSES;
            default -> pool == CODE;
        };
    }

    static MemoryUsage usage(long[] figures, int pool) {
        int at = FIGURES * pool;
        return new MemoryUsage(UNDEFINED, figures[at], figures[at + 1], figures[at + 2]);
    }

    static MemoryUsage total(boolean ofHeap) {
        long[] figures = presentFigures();
        long used = 0, committed = 0;
        for (int pool = ofHeap ? EDEN : CLASSES; pool <= (ofHeap ? TENURED : CODE); pool++) {
            used += figures[FIGURES * pool];
            committed += figures[FIGURES * pool + 1];
        }
        return new MemoryUsage(ofHeap ? initialHeap() : UNDEFINED, used, committed, ofHeap ? Runtime.getRuntime().maxMemory() : UNDEFINED);
    }

    /** Null if no collector manages the pool. */
    static MemoryUsage afterCollection(int pool) {
        if (pool > TENURED) {
            return null;
        }
        Collected last = Collected.latest(true), minor = pool == TENURED ? null : Collected.latest(false);
        if (minor != null && (last == null || minor.endTime() > last.endTime())) {
            last = minor;
        }
        return last != null ? last.after()[pool] : new MemoryUsage(UNDEFINED, 0, 0, usage(presentFigures(), pool).getMax());
    }

    static native long[] presentFigures();

    static native long[] peakFigures();

    static native void resetPeak(int pool);

    private static native long initialHeap();
}
