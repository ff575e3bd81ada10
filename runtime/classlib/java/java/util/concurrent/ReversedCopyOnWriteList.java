package java.util.concurrent;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.List_;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A reversed view that is as safe as its list: it turns indices round under the list's lock, and iterates over snapshots. */
final class ReversedCopyOnWriteList<E> extends AbstractList<E> implements List_<E>, RandomAccess {
    private final List_<E> forward;
    private final Object lock;

    ReversedCopyOnWriteList(List_<E> forward, Object lock) {
        this.forward = forward;
        this.lock = lock;
    }

    private static <E> List<E> backwards(Collection<? extends E> elements) {
        List<E> copy = new ArrayList<>(elements);
        Collections.reverse(copy);
        return Collections.unmodifiableList(copy);
    }

    private static int opposite(int index, int places) {
        return places - 1 - Objects.checkIndex(index, places);
    }

    @Override
    public List_<E> reversed() {
        return forward;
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
    public E get(int index) {
        synchronized (lock) {
            return forward.get(opposite(index, size()));
        }
    }

    @Override
    public E set(int index, E element) {
        synchronized (lock) {
            return forward.set(opposite(index, size()), element);
        }
    }

    @Override
    public boolean add(E element) {
        forward.addFirst(element);
        return true;
    }

    @Override
    public void add(int index, E element) {
        synchronized (lock) {
            forward.add(opposite(index, size() + 1), element);
        }
    }

    @Override
    public boolean addAll(Collection<? extends E> elements) {
        return forward.addAll(0, backwards(elements));
    }

    @Override
    public boolean addAll(int index, Collection<? extends E> elements) {
        synchronized (lock) {
            return forward.addAll(opposite(index, size() + 1), backwards(elements));
        }
    }

    @Override
    public E remove(int index) {
        synchronized (lock) {
            return forward.remove(opposite(index, size()));
        }
    }

    @Override
    public boolean remove(Object element) {
        synchronized (lock) {
            int index = forward.lastIndexOf(element);
            if (index >= 0) {
                forward.remove(index);
            }
            return index >= 0;
        }
    }

    @Override
    public E getFirst() {
        return forward.getLast();
    }

    @Override
    public E getLast() {
        return forward.getFirst();
    }

    @Override
    public E removeFirst() {
        return forward.removeLast();
    }

    @Override
    public E removeLast() {
        return forward.removeFirst();
    }

    @Override
    public boolean removeAll(Collection<?> others) {
        return forward.removeAll(others);
    }

    @Override
    public boolean retainAll(Collection<?> others) {
        return forward.retainAll(others);
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        return forward.removeIf(filter);
    }

    @Override
    public void clear() {
        forward.clear();
    }

    @Override
    public void replaceAll(UnaryOperator<E> operator) {
        forward.replaceAll(operator);
    }

    @Override
    public void sort(Comparator<? super E> order) {
        forward.sort(Collections.reverseOrder(order));
    }

    @Override
    public List<E> subList(int from, int to) {
        synchronized (lock) {
            int size = size();
            Objects.checkFromToIndex(from, to, size);
            return new ReversedCopyOnWriteList<>((List_<E>) forward.subList(size - to, size - from), lock);
        }
    }

    @Override
    public Iterator<E> iterator() {
        return listIterator(0);
    }

    @Override
    public ListIterator<E> listIterator(int index) {
        return ReversedCopyOnWriteList.<E>backwards(forward).listIterator(index);
    }

    @Override
    public Spliterator<E> spliterator() {
        return ReversedCopyOnWriteList.<E>backwards(forward).spliterator();
    }
}
