package java.util;

/** A collection whose elements have an order, with a first and a last. */
public interface SequencedCollection<E> extends Collection<E> {
    SequencedCollection<E> reversed();

    default void addFirst(E element) {
        throw new UnsupportedOperationException();
    }

    default void addLast(E element) {
        throw new UnsupportedOperationException();
    }

    default E getFirst() {
        return iterator().next();
    }

    default E getLast() {
        return reversed().iterator().next();
    }

    default E removeFirst() {
        return Ends.take(iterator());
    }

    default E removeLast() {
        return Ends.take(reversed().iterator());
    }
}
