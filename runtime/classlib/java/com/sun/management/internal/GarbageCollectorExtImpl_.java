package com.sun.management.internal;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import sun.management.CollectionWatcher;

class GarbageCollectorExtImpl_ {
    private void setNotificationEnabled(GarbageCollectorMXBean collector, boolean on) {
        if (!on) {
            CollectionWatcher.forget(collector);
            return;
        }
        CollectionWatcher.listen(collector, collection -> {
            if (collection.collector().equals(collector.getName())) {
                GcInfo info = ((GcInfoBuilder_) (Object) getGcInfoBuilder()).describe(collection);
                createGCNotification(System.currentTimeMillis(), collector.getName(), collection.action(), collection.cause(), info);
            }
        });
    }

    private native GcInfoBuilder getGcInfoBuilder();

    protected native void createGCNotification(long time, String collector, String action, String cause, GcInfo info);
}
