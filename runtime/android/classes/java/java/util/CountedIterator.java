package java.util;

import java.util.function.Consumer;

/**
 * Goes by the size that a list had at the start, as Android's iterators do. So a loop that changes its list throws
 * unless it is at the last element, where the JDK's gets away with removing the one before.
 */
final class CountedIterator<E> implements Iterator<E> {
    private final Iterator<E> elements;
    private int remaining;

    CountedIterator(Iterator<E> elements, int count) {
        this.elements = elements;
        remaining = count;
    }

    @Override
    public boolean hasNext() {
        return remaining > 0;
    }

    @Override
    public E next() {
        E element = elements.next();
        remaining--;
        return element;
    }

    @Override
    public void remove() {
        elements.remove();
    }

    @Override
    public void forEachRemaining(Consumer<? super E> action) {
        elements.forEachRemaining(action);
        remaining = 0;
    }
}
