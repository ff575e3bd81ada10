package java.util;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A view of a list from its last element to its first. */
class ReversedList<E> extends AbstractList<E> implements List_<E> {
    private final List<E> forward;

    private ReversedList(List<E> forward) {
        this.forward = forward;
    }

    static <E> List_<E> of(List<E> list) {
        List<E> view = list instanceof RandomAccess ? new Indexed<>(list) : new ReversedList<>(list);
        // Such a list refuses even a change that would change nothing.
        boolean isFixed = list instanceof ImmutableCollections.AbstractImmutableList || list instanceof Collections.UnmodifiableList;
        return (List_<E>) (isFixed ? Collections.unmodifiableList(view) : view);
    }

    static <E> List<E> backwards(Collection<? extends E> elements) {
        List<E> copy = new ArrayList<>(elements);
        Collections.reverse(copy);
        return copy;
    }

    /** Where an element is in the other direction. */
    private int opposite(int index) {
        int size = size();
        return size - 1 - Objects.checkIndex(index, size);
    }

    /** Where a gap between elements is in the other direction. */
    private int oppositeGap(int index) {
        int size = size();
        return size - Objects.checkIndex(index, size + 1);
    }

    @Override
    public List_<E> reversed() {
        return (List_<E>) forward;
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
    public int indexOf(Object element) {
        int found = forward.lastIndexOf(element);
        return found < 0 ? -1 : opposite(found);
    }

    @Override
    public int lastIndexOf(Object element) {
        int found = forward.indexOf(element);
        return found < 0 ? -1 : opposite(found);
    }

    @Override
    public E get(int index) {
        return forward.get(opposite(index));
    }

    @Override
    public E set(int index, E element) {
        return forward.set(opposite(index), element);
    }

    @Override
    public void add(int index, E element) {
        forward.add(oppositeGap(index), element);
    }

    @Override
    public boolean addAll(Collection<? extends E> elements) {
        return addAll(size(), elements);
    }

    @Override
    public boolean addAll(int index, Collection<? extends E> elements) {
        return forward.addAll(oppositeGap(index), backwards(elements));
    }

    @Override
    public E remove(int index) {
        return forward.remove(opposite(index));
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
        int size = size();
        subListRangeCheck(from, to, size);
        return of(forward.subList(size - to, size - from));
    }

    @Override
    public Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED);
    }

    @Override
    public Iterator<E> iterator() {
        return listIterator(0);
    }

    @Override
    public ListIterator<E> listIterator(int index) {
        return new Cursor(forward.listIterator(oppositeGap(index)));
    }

    private static final class Indexed<E> extends ReversedList<E> implements RandomAccess {
        Indexed(List<E> forward) {
            super(forward);
        }
    }

    private final class Cursor implements ListIterator<E> {
        private final ListIterator<E> cursor;

        /** Adding steps back over the new element, which the other cursor would then let us change. */
        private boolean hasJustAdded;

        Cursor(ListIterator<E> cursor) {
            this.cursor = cursor;
        }

        private ListIterator<E> atElement() {
            if (hasJustAdded) {
                throw new IllegalStateException();
            }
            return cursor;
        }

        @Override
        public boolean hasNext() {
            return cursor.hasPrevious();
        }

        @Override
        public boolean hasPrevious() {
            return cursor.hasNext();
        }

        @Override
        public E next() {
            E element = cursor.previous();
            hasJustAdded = false;
            return element;
        }

        @Override
        public E previous() {
            E element = cursor.next();
            hasJustAdded = false;
            return element;
        }

        @Override
        public int nextIndex() {
            return size() - cursor.nextIndex();
        }

        @Override
        public int previousIndex() {
            return nextIndex() - 1;
        }

        @Override
        public void remove() {
            atElement().remove();
        }

        @Override
        public void set(E element) {
            atElement().set(element);
        }

        @Override
        public void add(E element) {
            cursor.add(element);
            cursor.previous();
            hasJustAdded = true;
        }
    }
}
