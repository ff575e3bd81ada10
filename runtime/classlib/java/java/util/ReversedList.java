package java.util;

/** A view of a list from its last element to its first. */
final class ReversedList<E> extends AbstractList<E> {
    private final List<E> forward;

    private ReversedList(List<E> forward) {
        this.forward = forward;
    }

    static <E> List<E> of(List<E> list) {
        return list instanceof ReversedList<E> view ? view.forward : new ReversedList<>(list);
    }

    /** The index of the first element, which must exist. */
    static int first(List<?> list) {
        last(list);
        return 0;
    }

    /** The index of the last element, which must exist. */
    static int last(List<?> list) {
        if (list.isEmpty()) {
            throw new NoSuchElementException();
        }
        return list.size() - 1;
    }

    @Override
    public int size() {
        return forward.size();
    }

    @Override
    public E get(int index) {
        return forward.get(opposite(index, size()));
    }

    @Override
    public E set(int index, E element) {
        return forward.set(opposite(index, size()), element);
    }

    @Override
    public void add(int index, E element) {
        forward.add(opposite(index, size() + 1), element);
    }

    @Override
    public E remove(int index) {
        return forward.remove(opposite(index, size()));
    }

    private static int opposite(int index, int places) {
        return places - 1 - Objects.checkIndex(index, places);
    }
}
