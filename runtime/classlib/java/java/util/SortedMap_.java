package java.util;

interface SortedMap_<K, V> extends SortedMap<K, V>, SequencedMap<K, V> {
    default V putFirst(K key, V value) {
        throw new UnsupportedOperationException();
    }

    default V putLast(K key, V value) {
        throw new UnsupportedOperationException();
    }

    default SortedMap_<K, V> reversed() {
        return new ReversedSortedMap<>(this);
    }
}
