package java.util;

import dalvik.run.Android;

abstract class Vector_<E> {
    protected int elementCount;

    public synchronized Iterator<E> iterator() {
        return Android.ENABLED ? new CountedIterator<>(original$iterator(), elementCount) : original$iterator();
    }

    private native Iterator<E> original$iterator();
}
