package java.util;

/** The methods that Java 21 and Android 15 added. */
interface List_<E> extends List<E> {
    default E getFirst() {
        return get(ReversedList.first(this));
    }

    default E getLast() {
        return get(ReversedList.last(this));
    }

    default E removeFirst() {
        return remove(ReversedList.first(this));
    }

    default E removeLast() {
        return remove(ReversedList.last(this));
    }

    default void addFirst(E element) {
        add(0, element);
    }

    default void addLast(E element) {
        add(element);
    }

    default List<E> reversed() {
        return ReversedList.of(this);
    }
}
