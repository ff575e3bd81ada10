package java.util;

interface NavigableSet_<E> extends NavigableSet<E>, SortedSet_<E> {
    default E removeFirst() {
        if (isEmpty()) {
            throw new NoSuchElementException();
        }
        return pollFirst();
    }

    default E removeLast() {
        if (isEmpty()) {
            throw new NoSuchElementException();
        }
        return pollLast();
    }

    default NavigableSet_<E> reversed() {
        return (NavigableSet_<E>) descendingSet();
    }
}
