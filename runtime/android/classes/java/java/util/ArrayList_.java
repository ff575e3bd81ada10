package java.util;

import dalvik.run.Android;

abstract class ArrayList_<E> {
    int size;

    public Iterator<E> iterator() {
        Iterator<E> elements = new ArrayList$Itr_<>(this);
        return Android.ENABLED ? new CountedIterator<>(elements, size) : elements;
    }
}
