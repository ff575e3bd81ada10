package java.util;

/** A descending view of a sorted set that cannot navigate, or of a range of it. It steps back by {@code headSet}. */
final class ReversedSortedSet<E> extends AbstractSet<E> implements SortedSet_<E> {
    private record Bound<E>(E element) {}

    private final SortedSet<E> forward;

    /** The range includes its greatest element, and not its least. Null is no bound. */
    private final Bound<E> greatest, least;

    ReversedSortedSet(SortedSet<E> forward) {
        this(forward, null, null);
    }

    private ReversedSortedSet(SortedSet<E> forward, Bound<E> greatest, Bound<E> least) {
        this.forward = forward;
        this.greatest = greatest;
        this.least = least;
    }

    boolean isWhole() {
        return greatest == null && least == null;
    }

    boolean isInRange(Object element) {
        return (greatest == null || compare(element, greatest) <= 0) && (least == null || compare(element, least) > 0);
    }

    E requireInRange(E element) {
        if (!isInRange(element)) {
            throw new IllegalArgumentException("key out of range");
        }
        return element;
    }

    @SuppressWarnings("unchecked")
    private int compare(Object element, Bound<E> bound) {
        Comparator<? super E> order = forward.comparator();
        return order != null ? order.compare((E) element, bound.element) : ((Comparable<E>) element).compareTo(bound.element);
    }

    private Bound<E> narrower(E element) {
        return new Bound<>(least != null && compare(element, least) == 0 ? element : requireInRange(element));
    }

    /** The last element of a part of the set, or null if it has none in the range. */
    private Bound<E> lastOf(SortedSet<E> part) {
        return part.isEmpty() || !isInRange(part.last()) ? null : new Bound<>(part.last());
    }

    private Bound<E> start() {
        if (greatest == null) {
            return lastOf(forward);
        }
        if (contains(greatest.element)) {
            return new Bound<>(forward.tailSet(greatest.element).first());
        }
        return lastOf(forward.headSet(greatest.element));
    }

    @Override
    public SortedSet_<E> reversed() {
        return isWhole() ? (SortedSet_<E>) forward : new ReversedSortedSet<>(this);
    }

    @Override
    public Comparator<? super E> comparator() {
        return Collections.reverseOrder(forward.comparator());
    }

    @Override
    public ReversedSortedSet<E> headSet(E to) {
        return new ReversedSortedSet<>(forward, greatest, narrower(to));
    }

    @Override
    public ReversedSortedSet<E> tailSet(E from) {
        return new ReversedSortedSet<>(forward, narrower(from), least);
    }

    @Override
    public ReversedSortedSet<E> subSet(E from, E to) {
        return tailSet(from).headSet(to);
    }

    @Override
    public E first() {
        return iterator().next();
    }

    @Override
    public E last() {
        for (E element : least == null ? forward : forward.tailSet(least.element)) {
            if (isInRange(element)) {
                return element;
            }
        }
        throw new NoSuchElementException();
    }

    @Override
    public int size() {
        if (isWhole()) {
            return forward.size();
        }
        int count = 0;
        for (E element : this) {
            count++;
        }
        return count;
    }

    @Override
    public boolean isEmpty() {
        return start() == null;
    }

    @Override
    public boolean contains(Object element) {
        return isInRange(element) && forward.contains(element);
    }

    @Override
    public boolean add(E element) {
        return forward.add(requireInRange(element));
    }

    @Override
    public boolean remove(Object element) {
        return isInRange(element) && forward.remove(element);
    }

    @Override
    public Iterator<E> iterator() {
        return new Descent();
    }

    private final class Descent implements Iterator<E> {
        private Bound<E> next = start(), current;

        @Override
        public boolean hasNext() {
            return next != null;
        }

        @Override
        public E next() {
            if (next == null) {
                throw new NoSuchElementException();
            }
            current = next;
            next = lastOf(forward.headSet(current.element));
            return current.element;
        }

        @Override
        public void remove() {
            if (current == null) {
                throw new IllegalStateException();
            }
            forward.remove(current.element);
            current = null;
        }
    }
}
