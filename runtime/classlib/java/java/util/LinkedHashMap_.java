package java.util;

abstract class LinkedHashMap_<K, V> extends HashMap<K, V> implements SequencedMap<K, V> {
    LinkedHashMap.Entry<K, V> head, tail;

    public static <K, V> LinkedHashMap<K, V> newLinkedHashMap(int mappings) {
        return new LinkedHashMap<>(HashMap_.capacityFor(mappings, "mappings"));
    }

    @Override
    public V putFirst(K key, V value) {
        return putAtEnd(key, value, true);
    }

    @Override
    public V putLast(K key, V value) {
        return putAtEnd(key, value, false);
    }

    @Override
    public SequencedMap<K, V> reversed() {
        return new ReversedLinkedHashMap<>(this);
    }

    /** {@code removeEldestEntry} is asked only once the entry is in its place. */
    private V putAtEnd(K key, V value, boolean first) {
        int oldSize = size;
        V old = putVal(hash(key), key, value, false, false);
        LinkedHashMap.Entry<K, V> entry = size > oldSize ? tail : (LinkedHashMap.Entry<K, V>) getNode(key);
        if (entry != (first ? head : tail)) {
            afterNodeRemoval(entry);
            if (first) {
                entry.after = head;
                head = head.before = entry;
            } else {
                entry.before = tail;
                tail = tail.after = entry;
            }
            modCount++;
        }
        if (size > oldSize) {
            afterNodeInsertion(true);
        }
        return old;
    }
}
