package sun.management;

import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryUsage;

/** Thresholds are checked at each collection. */
class MemoryPoolImpl_ {
    private String name;

    private MemoryUsage getUsage0() {
        return Pools.usage(Pools.presentFigures(), Pools.numberOf(name));
    }

    private MemoryUsage getPeakUsage0() {
        return Pools.usage(Pools.peakFigures(), Pools.numberOf(name));
    }

    private void resetPeakUsage0() {
        Pools.resetPeak(Pools.numberOf(name));
    }

    private MemoryUsage getCollectionUsage0() {
        return Pools.afterCollection(Pools.numberOf(name));
    }

    private MemoryManagerMXBean[] getMemoryManagers0() {
        return Pools.managersOf(Pools.numberOf(name));
    }

    private void setPoolUsageSensor(Sensor sensor) {
        int pool = Pools.numberOf(name);
        CollectionWatcher.listen(sensor, collection -> {
            sense(sensor, collection.before()[pool], getUsageThreshold(), false);
            sense(sensor, collection.after()[pool], getUsageThreshold(), false);
        });
    }

    private void setPoolCollectionSensor(Sensor sensor) {
        int pool = Pools.numberOf(name);
        CollectionWatcher.listen(sensor, collection -> {
            if (Pools.manages(collection.collector(), pool)) {
                sense(sensor, collection.after()[pool], getCollectionUsageThreshold(), true);
            }
        });
    }

    private static void sense(Sensor sensor, MemoryUsage usage, long threshold, boolean repeats) {
        if (threshold == 0 || usage.getUsed() < threshold) {
            sensor.clear();
        } else if (repeats || !sensor.isOn()) {
            sensor.trigger(1, usage);
        }
    }

    /** The sensors read the thresholds from the bean. */
    private void setUsageThreshold0(long old, long threshold) {}

    private void setCollectionThreshold0(long old, long threshold) {}

    public native long getUsageThreshold();

    public native long getCollectionUsageThreshold();
}
