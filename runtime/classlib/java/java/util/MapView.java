package java.util;

import java.util.function.Function;
import java.util.function.Predicate;

/** The keys, values or entries of a sequenced map, in its order. */
class MapView<K, V, E> extends AbstractCollection<E> implements SequencedCollection<E> {
    final SequencedMap<K, V> map;
    final Function<Map<K, V>, Collection<E>> part;

    private MapView(SequencedMap<K, V> map, Function<Map<K, V>, Collection<E>> part) {
        this.map = map;
        this.part = part;
    }

    static <K, V> SequencedSet<K> keys(SequencedMap<K, V> map) {
        return new OfSet<>(map, Map::keySet);
    }

    static <K, V> SequencedCollection<V> values(SequencedMap<K, V> map) {
        return new MapView<>(map, Map::values);
    }

    static <K, V> SequencedSet<Map.Entry<K, V>> entries(SequencedMap<K, V> map) {
        return new OfSet<>(map, Map::entrySet);
    }

    final Collection<E> elements() {
        return part.apply(map);
    }

    @Override
    public SequencedCollection<E> reversed() {
        return new MapView<>(map.reversed(), part);
    }

    @Override
    public Iterator<E> iterator() {
        return elements().iterator();
    }

    @Override
    public Spliterator<E> spliterator() {
        return elements().spliterator();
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
    public boolean contains(Object element) {
        return elements().contains(element);
    }

    @Override
    public boolean remove(Object element) {
        return elements().remove(element);
    }

    @Override
    public boolean removeAll(Collection<?> others) {
        return elements().removeAll(others);
    }

    @Override
    public boolean retainAll(Collection<?> others) {
        return elements().retainAll(others);
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        return elements().removeIf(filter);
    }

    @Override
    public void clear() {
        map.clear();
    }

    private static final class OfSet<K, V, E> extends MapView<K, V, E> implements SequencedSet<E> {
        OfSet(SequencedMap<K, V> map, Function<Map<K, V>, Collection<E>> part) {
            super(map, part);
        }

        @Override
        public SequencedSet<E> reversed() {
            return new OfSet<>(map.reversed(), part);
        }

        @Override
        public boolean equals(Object other) {
            return other == this || elements().equals(other);
        }

        @Override
        public int hashCode() {
            return elements().hashCode();
        }
    }
}
