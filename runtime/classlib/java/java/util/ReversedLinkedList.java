package java.util;

import java.io.NotSerializableException;

/** A reversed view that is a {@code LinkedList} itself. It replaces each method that would look at its own, empty, links. */
@SuppressWarnings("serial")
final class ReversedLinkedList<E> extends LinkedList_<E> {
    private final LinkedList_<E> forward;
    private final List<E> view;

    ReversedLinkedList(LinkedList_<E> forward) {
        this.forward = forward;
        view = ReversedList.of(forward);
    }

    private Object writeReplace() throws NotSerializableException {
        throw new NotSerializableException("a reversed view of a LinkedList");
    }

    @Override
    public LinkedList_<E> reversed() {
        return forward;
    }

    @Override
    public int size() {
        return forward.size();
    }

    @Override
    public void clear() {
        forward.clear();
    }

    @Override
    public void addFirst(E element) {
        forward.addLast(element);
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
    public E peek() {
        return peekFirst();
    }

    @Override
    public E poll() {
        return pollFirst();
    }

    @Override
    public boolean remove(Object element) {
        return removeFirstOccurrence(element);
    }

    @Override
    public boolean add(E element) {
        return view.add(element);
    }

    @Override
    public void add(int index, E element) {
        view.add(index, element);
    }

    @Override
    public boolean addAll(Collection<? extends E> elements) {
        return view.addAll(elements);
    }

    @Override
    public boolean addAll(int index, Collection<? extends E> elements) {
        return view.addAll(index, elements);
    }

    @Override
    public E get(int index) {
        return view.get(index);
    }

    @Override
    public E set(int index, E element) {
        return view.set(index, element);
    }

    @Override
    public E remove(int index) {
        return view.remove(index);
    }

    @Override
    public int indexOf(Object element) {
        return view.indexOf(element);
    }

    @Override
    public int lastIndexOf(Object element) {
        return view.lastIndexOf(element);
    }

    @Override
    public List<E> subList(int from, int to) {
        return view.subList(from, to);
    }

    @Override
    public ListIterator<E> listIterator(int index) {
        return view.listIterator(index);
    }

    @Override
    public Iterator<E> descendingIterator() {
        return forward.iterator();
    }

    @Override
    public Spliterator<E> spliterator() {
        return view.spliterator();
    }

    @Override
    public Object[] toArray() {
        return view.toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return view.toArray(array);
    }

    @Override
    public Object clone() {
        return new LinkedList<>(view);
    }
}
