package sun.management;

class GarbageCollectorImpl_ {
    public long getCollectionCount() {
        Collected last = Collected.latestBy(((GarbageCollectorImpl) (Object) this).getName());
        return last == null ? 0 : last.number();
    }

    public long getCollectionTime() {
        Collected last = Collected.latestBy(((GarbageCollectorImpl) (Object) this).getName());
        return last == null ? 0 : last.totalPause();
    }
}
