package java.util;

import dalvik.run.Define;

class Collections$SetFromMap_<E> extends AbstractSet<E> {
    Map<E, Boolean> m;
    private Set<E> s;

    /** For a view of a map that need not be empty. */
    @Define
    Collections$SetFromMap_(Map<E, Boolean> map, Set<E> keys) {
        m = map;
        s = keys;
    }

    @Override
    public native Iterator<E> iterator();

    @Override
    public native int size();
}
