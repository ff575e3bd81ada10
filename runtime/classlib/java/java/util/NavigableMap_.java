package java.util;

interface NavigableMap_<K, V> extends NavigableMap<K, V>, SortedMap_<K, V> {
    Map.Entry<K, V> firstEntry();

    Map.Entry<K, V> lastEntry();

    Map.Entry<K, V> pollFirstEntry();

    Map.Entry<K, V> pollLastEntry();

    default NavigableMap_<K, V> reversed() {
        return (NavigableMap_<K, V>) descendingMap();
    }
}
