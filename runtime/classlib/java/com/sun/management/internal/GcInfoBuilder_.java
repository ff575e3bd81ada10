package com.sun.management.internal;

import com.sun.management.GcInfo;
import com.sun.management.GcInfo_;
import java.lang.management.GarbageCollectorMXBean;
import sun.management.Collected;

class GcInfoBuilder_ {
    private GarbageCollectorMXBean gc;

    GcInfo getLastGcInfo() {
        Collected last = Collected.latestBy(gc.getName());
        return last == null ? null : describe(last);
    }

    GcInfo describe(Collected collection) {
        return (GcInfo) (Object) new GcInfo_((GcInfoBuilder) (Object) this, collection.number(), collection.startTime(),
                collection.endTime(), collection.before(), collection.after(), new Object[0]);
    }

    private int getNumGcExtAttributes(GarbageCollectorMXBean collector) {
        return 0;
    }

    private void fillGcAttributeInfo(GarbageCollectorMXBean collector, int count, String[] names, char[] types, String[] descriptions) {}
}
