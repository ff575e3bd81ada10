package java.util;

/** A set whose elements have an order. */
public interface SequencedSet<E> extends SequencedCollection<E>, Set<E> {
    @Override
    SequencedSet<E> reversed();
}
