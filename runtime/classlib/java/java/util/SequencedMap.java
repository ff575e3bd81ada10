package java.util;

/** A map whose entries have an order, with a first and a last. */
public interface SequencedMap<K, V> extends Map<K, V> {
    SequencedMap<K, V> reversed();

    default Map.Entry<K, V> firstEntry() {
        return Ends.peekEntry(this);
    }

    default Map.Entry<K, V> lastEntry() {
        return Ends.peekEntry(reversed());
    }

    default Map.Entry<K, V> pollFirstEntry() {
        return Ends.pollEntry(this);
    }

    default Map.Entry<K, V> pollLastEntry() {
        return Ends.pollEntry(reversed());
    }

    default V putFirst(K key, V value) {
        throw new UnsupportedOperationException();
    }

    default V putLast(K key, V value) {
        throw new UnsupportedOperationException();
    }

    default SequencedSet<K> sequencedKeySet() {
        return MapView.keys(this);
    }

    default SequencedCollection<V> sequencedValues() {
        return MapView.values(this);
    }

    default SequencedSet<Map.Entry<K, V>> sequencedEntrySet() {
        return MapView.entries(this);
    }
}
