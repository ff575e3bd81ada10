package java.util;

interface SortedSet_<E> extends SortedSet<E>, SequencedSet<E> {
    default void addFirst(E element) {
        throw new UnsupportedOperationException();
    }

    default void addLast(E element) {
        throw new UnsupportedOperationException();
    }

    default E getFirst() {
        return first();
    }

    default E getLast() {
        return last();
    }

    default E removeFirst() {
        E element = first();
        remove(element);
        return element;
    }

    default E removeLast() {
        E element = last();
        remove(element);
        return element;
    }

    default SortedSet_<E> reversed() {
        return new ReversedSortedSet<>(this);
    }
}
