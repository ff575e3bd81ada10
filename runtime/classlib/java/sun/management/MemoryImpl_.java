package sun.management;

import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;

class MemoryImpl_ {
    private static MemoryPoolMXBean[] getMemoryPools0() {
        return Pools.makePools();
    }

    private static MemoryManagerMXBean[] getMemoryManagers0() {
        return Pools.makeManagers();
    }

    private MemoryUsage getMemoryUsage0(boolean ofHeap) {
        return Pools.total(ofHeap);
    }
}
