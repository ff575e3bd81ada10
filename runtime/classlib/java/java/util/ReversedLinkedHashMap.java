package java.util;

import java.util.function.Function;

/** A view of a {@code LinkedHashMap} from its newest entry to its oldest. */
final class ReversedLinkedHashMap<K, V> extends AbstractMap<K, V> implements SequencedMap<K, V> {
    private final LinkedHashMap_<K, V> forward;

    ReversedLinkedHashMap(LinkedHashMap_<K, V> forward) {
        this.forward = forward;
    }

    @Override
    public SequencedMap<K, V> reversed() {
        return forward;
    }

    @Override
    public int size() {
        return forward.size();
    }

    @Override
    public boolean containsKey(Object key) {
        return forward.containsKey(key);
    }

    @Override
    public V get(Object key) {
        return forward.get(key);
    }

    @Override
    public V put(K key, V value) {
        return forward.put(key, value);
    }

    @Override
    public V putFirst(K key, V value) {
        return forward.putLast(key, value);
    }

    @Override
    public V putLast(K key, V value) {
        return forward.putFirst(key, value);
    }

    @Override
    public V remove(Object key) {
        return forward.remove(key);
    }

    @Override
    public void clear() {
        forward.clear();
    }

    @Override
    public Set<K> keySet() {
        return new Backwards<>(forward.keySet(), Entry::getKey);
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return new Backwards<>(forward.entrySet(), entry -> entry);
    }

    @Override
    public Collection<V> values() {
        return new Values();
    }

    private final class Backwards<E> extends AbstractSet<E> {
        private final Set<E> elements;
        private final Function<Entry<K, V>, E> part;

        Backwards(Set<E> elements, Function<Entry<K, V>, E> part) {
            this.elements = elements;
            this.part = part;
        }

        @Override
        public Iterator<E> iterator() {
            return new Descent<>(part);
        }

        @Override
        public Spliterator<E> spliterator() {
            return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.DISTINCT);
        }

        @Override
        public int size() {
            return elements.size();
        }

        @Override
        public boolean contains(Object element) {
            return elements.contains(element);
        }

        @Override
        public boolean remove(Object element) {
            return elements.remove(element);
        }

        @Override
        public void clear() {
            elements.clear();
        }
    }

    private final class Values extends AbstractCollection<V> {
        @Override
        public Iterator<V> iterator() {
            return new Descent<>(Entry::getValue);
        }

        @Override
        public Spliterator<V> spliterator() {
            return Spliterators.spliterator(this, Spliterator.ORDERED);
        }

        @Override
        public int size() {
            return forward.size();
        }
    }

    private final class Descent<E> implements Iterator<E> {
        private final Function<Entry<K, V>, E> part;
        private LinkedHashMap.Entry<K, V> next = forward.tail, current;
        private int changes = forward.modCount;

        Descent(Function<Entry<K, V>, E> part) {
            this.part = part;
        }

        private void requireUnchanged() {
            if (changes != forward.modCount) {
                throw new ConcurrentModificationException();
            }
        }

        @Override
        public boolean hasNext() {
            return next != null;
        }

        @Override
        public E next() {
            requireUnchanged();
            if (next == null) {
                throw new NoSuchElementException();
            }
            current = next;
            next = current.before;
            return part.apply(current);
        }

        @Override
        public void remove() {
            if (current == null) {
                throw new IllegalStateException();
            }
            requireUnchanged();
            forward.removeNode(current.hash, current.key, null, false, false);
            current = null;
            changes = forward.modCount;
        }
    }
}
