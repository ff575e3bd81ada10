package java.util;

class WeakHashMap_ {
    public static <K, V> WeakHashMap<K, V> newWeakHashMap(int mappings) {
        return new WeakHashMap<>(HashMap_.capacityFor(mappings, "mappings"));
    }
}
