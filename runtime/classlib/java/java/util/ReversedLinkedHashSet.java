package java.util;

/** A view of a {@code LinkedHashSet} from its newest element to its oldest. */
final class ReversedLinkedHashSet<E> extends AbstractSet<E> implements SequencedSet<E> {
    private final LinkedHashSet_<E> forward;

    ReversedLinkedHashSet(LinkedHashSet_<E> forward) {
        this.forward = forward;
    }

    @Override
    public SequencedSet<E> reversed() {
        return forward;
    }

    @Override
    public Iterator<E> iterator() {
        return new ReversedLinkedHashMap<>(forward.linkedMap()).keySet().iterator();
    }

    @Override
    public Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.DISTINCT);
    }

    @Override
    public int size() {
        return forward.size();
    }

    @Override
    public boolean contains(Object element) {
        return forward.contains(element);
    }

    @Override
    public boolean add(E element) {
        return forward.add(element);
    }

    @Override
    public void addFirst(E element) {
        forward.addLast(element);
    }

    @Override
    public void addLast(E element) {
        forward.addFirst(element);
    }

    @Override
    public boolean remove(Object element) {
        return forward.remove(element);
    }

    @Override
    public void clear() {
        forward.clear();
    }
}
