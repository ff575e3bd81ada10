package java.util;

import java.util.random.RandomGenerator;

/** The wrappers have the names and the serial forms of Java 21's. */
@SuppressWarnings("unchecked")
class Collections_ {
    public static void shuffle(List<?> list, RandomGenerator generator) {
        Collections.shuffle(list, Random_.from(generator));
    }

    public static <T> SequencedCollection<T> unmodifiableSequencedCollection(SequencedCollection<? extends T> elements) {
        boolean isWrapped = elements.getClass() == UnmodifiableSequencedCollection.class;
        return isWrapped ? (SequencedCollection<T>) elements : new UnmodifiableSequencedCollection<>(elements);
    }

    public static <T> SequencedSet<T> unmodifiableSequencedSet(SequencedSet<? extends T> set) {
        return set.getClass() == UnmodifiableSequencedSet.class ? (SequencedSet<T>) set : new UnmodifiableSequencedSet<>(set);
    }

    public static <K, V> SequencedMap<K, V> unmodifiableSequencedMap(SequencedMap<? extends K, ? extends V> map) {
        return map.getClass() == UnmodifiableSequencedMap.class ? (SequencedMap<K, V>) map : new UnmodifiableSequencedMap<>(map);
    }

    public static <E> SequencedSet<E> newSequencedSetFromMap(SequencedMap<E, Boolean> map) {
        if (!map.isEmpty()) {
            throw new IllegalArgumentException("Map is non-empty");
        }
        return new SequencedSetFromMap<>(map);
    }

    static class UnmodifiableSequencedCollection<E> extends Collections.UnmodifiableCollection<E> implements SequencedCollection<E> {
        private static final long serialVersionUID = -6060065079711684830L;

        UnmodifiableSequencedCollection(SequencedCollection<? extends E> elements) {
            super(elements);
        }

        @Override
        public SequencedCollection<E> reversed() {
            return new UnmodifiableSequencedCollection<>(((SequencedCollection<E>) c).reversed());
        }

        @Override
        public E getFirst() {
            return ((SequencedCollection<E>) c).getFirst();
        }

        @Override
        public E getLast() {
            return ((SequencedCollection<E>) c).getLast();
        }

        @Override
        public E removeFirst() {
            throw new UnsupportedOperationException();
        }

        @Override
        public E removeLast() {
            throw new UnsupportedOperationException();
        }
    }

    static final class UnmodifiableSequencedSet<E> extends UnmodifiableSequencedCollection<E> implements SequencedSet<E> {
        private static final long serialVersionUID = -2153469532349793522L;

        UnmodifiableSequencedSet(SequencedSet<? extends E> set) {
            super(set);
        }

        @Override
        public SequencedSet<E> reversed() {
            return new UnmodifiableSequencedSet<>(((SequencedSet<E>) c).reversed());
        }

        @Override
        public boolean equals(Object other) {
            return other == this || c.equals(other);
        }

        @Override
        public int hashCode() {
            return c.hashCode();
        }
    }

    static final class UnmodifiableSequencedMap<K, V> extends Collections$UnmodifiableMap_<K, V> implements SequencedMap<K, V> {
        private static final long serialVersionUID = -8171676257373950636L;

        UnmodifiableSequencedMap(SequencedMap<? extends K, ? extends V> map) {
            super(map);
        }

        @Override
        public SequencedMap<K, V> reversed() {
            return new UnmodifiableSequencedMap<>(((SequencedMap<K, V>) m).reversed());
        }

        @Override
        public Entry<K, V> pollFirstEntry() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Entry<K, V> pollLastEntry() {
            throw new UnsupportedOperationException();
        }
    }

    static final class SequencedSetFromMap<E> extends Collections$SetFromMap_<E> implements SequencedSet<E> {
        private static final long serialVersionUID = -3943479744841433802L;

        SequencedSetFromMap(SequencedMap<E, Boolean> map) {
            super(map, map.keySet());
        }

        @Override
        public SequencedSet<E> reversed() {
            return new SequencedSetFromMap<>(((SequencedMap<E, Boolean>) m).reversed());
        }

        @Override
        public void addFirst(E element) {
            ((SequencedMap<E, Boolean>) m).putFirst(element, true);
        }

        @Override
        public void addLast(E element) {
            ((SequencedMap<E, Boolean>) m).putLast(element, true);
        }
    }
}
