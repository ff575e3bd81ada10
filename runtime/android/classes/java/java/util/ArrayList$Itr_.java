package java.util;

/** Only names the class, so that its list can make one with no further call. */
final class ArrayList$Itr_<E> implements Iterator<E> {
    ArrayList$Itr_(ArrayList_<E> list) {}

    public native boolean hasNext();

    public native E next();
}
