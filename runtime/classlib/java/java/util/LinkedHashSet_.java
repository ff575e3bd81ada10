package java.util;

abstract class LinkedHashSet_<E> extends HashSet_<E> implements SequencedSet<E> {
    public static <T> LinkedHashSet<T> newLinkedHashSet(int elements) {
        return new LinkedHashSet<>(HashMap_.capacityFor(elements, "elements"));
    }

    @Override
    public void addFirst(E element) {
        linkedMap().putFirst(element, presence());
    }

    @Override
    public void addLast(E element) {
        linkedMap().putLast(element, presence());
    }

    @Override
    public SequencedSet<E> reversed() {
        return new ReversedLinkedHashSet<>(this);
    }
}
