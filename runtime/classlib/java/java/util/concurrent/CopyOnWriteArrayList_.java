package java.util.concurrent;

import java.util.List_;
import java.util.NoSuchElementException;

/** Each of these is one step, where {@code List}'s own would ask for the size first. */
abstract class CopyOnWriteArrayList_<E> implements List_<E> {
    Object lock;

    @Override
    public E getFirst() {
        return CopyOnWriteArrayList.elementAt(someElements(), 0);
    }

    @Override
    public E getLast() {
        Object[] elements = someElements();
        return CopyOnWriteArrayList.elementAt(elements, elements.length - 1);
    }

    @Override
    public E removeFirst() {
        synchronized (lock) {
            someElements();
            return remove(0);
        }
    }

    @Override
    public E removeLast() {
        synchronized (lock) {
            return remove(someElements().length - 1);
        }
    }

    @Override
    public List_<E> reversed() {
        return new ReversedCopyOnWriteList<>(this, lock);
    }

    private Object[] someElements() {
        Object[] elements = getArray();
        if (elements.length == 0) {
            throw new NoSuchElementException();
        }
        return elements;
    }

    abstract Object[] getArray();
}
