package sun.management;

import java.lang.management.MemoryPoolMXBean;

class MemoryManagerImpl_ {
    private String name;

    private MemoryPoolMXBean[] getMemoryPools0() {
        return Pools.managedBy(name);
    }
}
