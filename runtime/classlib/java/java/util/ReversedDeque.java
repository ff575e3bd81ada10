package java.util;

/** A view of a deque with its ends exchanged. */
final class ReversedDeque<E> extends AbstractCollection<E> implements Deque_<E> {
    private final Deque_<E> forward;

    ReversedDeque(Deque_<E> forward) {
        this.forward = forward;
    }

    @Override
    public Deque_<E> reversed() {
        return forward;
    }

    @Override
    public int size() {
        return forward.size();
    }

    @Override
    public boolean isEmpty() {
        return forward.isEmpty();
    }

    @Override
    public boolean contains(Object element) {
        return forward.contains(element);
    }

    @Override
    public void clear() {
        forward.clear();
    }

    @Override
    public Iterator<E> iterator() {
        return forward.descendingIterator();
    }

    @Override
    public Iterator<E> descendingIterator() {
        return forward.iterator();
    }

    @Override
    public Spliterator<E> spliterator() {
        // The size of a concurrent deque may change meanwhile.
        return forward.spliterator().hasCharacteristics(Spliterator.CONCURRENT)
                ? Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED | Spliterator.CONCURRENT)
                : Spliterators.spliterator(this, Spliterator.ORDERED);
    }

    @Override
    public void addFirst(E element) {
        forward.addLast(element);
    }

    @Override
    public boolean offerFirst(E element) {
        return forward.offerLast(element);
    }

    @Override
    public E getFirst() {
        return forward.getLast();
    }

    @Override
    public E peekFirst() {
        return forward.peekLast();
    }

    @Override
    public E removeFirst() {
        return forward.removeLast();
    }

    @Override
    public E pollFirst() {
        return forward.pollLast();
    }

    @Override
    public boolean removeFirstOccurrence(Object element) {
        return forward.removeLastOccurrence(element);
    }

    @Override
    public void addLast(E element) {
        forward.addFirst(element);
    }

    @Override
    public boolean offerLast(E element) {
        return forward.offerFirst(element);
    }

    @Override
    public E getLast() {
        return forward.getFirst();
    }

    @Override
    public E peekLast() {
        return forward.peekFirst();
    }

    @Override
    public E removeLast() {
        return forward.removeFirst();
    }

    @Override
    public E pollLast() {
        return forward.pollFirst();
    }

    @Override
    public boolean removeLastOccurrence(Object element) {
        return forward.removeFirstOccurrence(element);
    }

    @Override
    public boolean add(E element) {
        addLast(element);
        return true;
    }

    @Override
    public boolean offer(E element) {
        return offerLast(element);
    }

    @Override
    public void push(E element) {
        addFirst(element);
    }

    @Override
    public E element() {
        return getFirst();
    }

    @Override
    public E peek() {
        return peekFirst();
    }

    @Override
    public E remove() {
        return removeFirst();
    }

    @Override
    public E pop() {
        return removeFirst();
    }

    @Override
    public E poll() {
        return pollFirst();
    }

    @Override
    public boolean remove(Object element) {
        return removeFirstOccurrence(element);
    }
}
