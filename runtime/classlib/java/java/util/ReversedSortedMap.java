package java.util;

/** A descending view of a sorted map that cannot navigate, or of a range of it. */
final class ReversedSortedMap<K, V> extends AbstractMap<K, V> implements SortedMap_<K, V> {
    private final SortedMap_<K, V> forward;
    private final ReversedSortedSet<K> keys;

    ReversedSortedMap(SortedMap_<K, V> forward) {
        this(forward, new ReversedSortedSet<>(new AscendingKeys<>(forward)));
    }

    private ReversedSortedMap(SortedMap_<K, V> forward, ReversedSortedSet<K> keys) {
        this.forward = forward;
        this.keys = keys;
    }

    @Override
    public SortedMap_<K, V> reversed() {
        return keys.isWhole() ? forward : new ReversedSortedMap<>(this);
    }

    @Override
    public Comparator<? super K> comparator() {
        return keys.comparator();
    }

    @Override
    public SortedMap<K, V> headMap(K to) {
        return new ReversedSortedMap<>(forward, keys.headSet(to));
    }

    @Override
    public SortedMap<K, V> tailMap(K from) {
        return new ReversedSortedMap<>(forward, keys.tailSet(from));
    }

    @Override
    public SortedMap<K, V> subMap(K from, K to) {
        return new ReversedSortedMap<>(forward, keys.subSet(from, to));
    }

    @Override
    public K firstKey() {
        return keys.first();
    }

    @Override
    public K lastKey() {
        return keys.last();
    }

    @Override
    public boolean isEmpty() {
        return keys.isEmpty();
    }

    @Override
    public boolean containsKey(Object key) {
        return keys.contains(key);
    }

    @Override
    public V get(Object key) {
        return keys.isInRange(key) ? forward.get(key) : null;
    }

    @Override
    public V put(K key, V value) {
        return forward.put(keys.requireInRange(key), value);
    }

    @Override
    public V remove(Object key) {
        return keys.isInRange(key) ? forward.remove(key) : null;
    }

    @Override
    public Set<K> keySet() {
        return keys;
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return new Entries();
    }

    private final class Entries extends AbstractSet<Entry<K, V>> {
        @Override
        public int size() {
            return keys.size();
        }

        @Override
        public Spliterator<Entry<K, V>> spliterator() {
            return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.DISTINCT);
        }

        @Override
        public Iterator<Entry<K, V>> iterator() {
            return new EntryIterator();
        }
    }

    private final class EntryIterator implements Iterator<Entry<K, V>> {
        private final Iterator<K> remaining = keys.iterator();

        @Override
        public boolean hasNext() {
            return remaining.hasNext();
        }

        @Override
        public Entry<K, V> next() {
            // The map's own entry, whose setValue writes through.
            return forward.tailMap(remaining.next()).entrySet().iterator().next();
        }

        @Override
        public void remove() {
            remaining.remove();
        }
    }

    private static final class AscendingKeys<K> extends AbstractSet<K> implements SortedSet<K> {
        private final SortedMap<K, ?> map;

        AscendingKeys(SortedMap<K, ?> map) {
            this.map = map;
        }

        @Override
        public Comparator<? super K> comparator() {
            return map.comparator();
        }

        @Override
        public SortedSet<K> headSet(K to) {
            return new AscendingKeys<>(map.headMap(to));
        }

        @Override
        public SortedSet<K> tailSet(K from) {
            return new AscendingKeys<>(map.tailMap(from));
        }

        @Override
        public SortedSet<K> subSet(K from, K to) {
            return new AscendingKeys<>(map.subMap(from, to));
        }

        @Override
        public K first() {
            return map.firstKey();
        }

        @Override
        public K last() {
            return map.lastKey();
        }

        @Override
        public int size() {
            return map.size();
        }

        @Override
        public boolean isEmpty() {
            return map.isEmpty();
        }

        @Override
        public boolean contains(Object key) {
            return map.containsKey(key);
        }

        @Override
        public boolean remove(Object key) {
            return map.keySet().remove(key);
        }

        @Override
        public Iterator<K> iterator() {
            return map.keySet().iterator();
        }
    }
}
