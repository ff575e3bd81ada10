package java.util;

interface Deque_<E> extends Deque<E>, SequencedCollection<E> {
    void addFirst(E element);

    void addLast(E element);

    E getFirst();

    E getLast();

    E removeFirst();

    E removeLast();

    default Deque_<E> reversed() {
        return new ReversedDeque<>(this);
    }
}
