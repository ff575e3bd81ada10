package java.util;

public interface List_<E> extends List<E>, SequencedCollection<E> {
    default E getFirst() {
        return get(Ends.first(this));
    }

    default E getLast() {
        return get(Ends.last(this));
    }

    default E removeFirst() {
        return remove(Ends.first(this));
    }

    default E removeLast() {
        return remove(Ends.last(this));
    }

    default void addFirst(E element) {
        add(0, element);
    }

    default void addLast(E element) {
        add(element);
    }

    default List_<E> reversed() {
        return ReversedList.of(this);
    }
}
