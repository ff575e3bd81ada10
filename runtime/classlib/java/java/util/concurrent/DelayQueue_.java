package java.util.concurrent;

import java.util.NoSuchElementException;

/** Code compiled for Java 21 calls {@code remove} by this narrower type. */
abstract class DelayQueue_<E extends Delayed> {
    public E remove() {
        E expired = poll();
        if (expired == null) {
            throw new NoSuchElementException();
        }
        return expired;
    }

    public abstract E poll();
}
