package android.util;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.StringJoiner;

/** A set whose items have indices. As on Android they are in order of hash code, and then of insertion. */
public final class ArraySet<E> extends AbstractSet<E> {
    private final SortedEntries<E> byHash;

    public ArraySet() {
        this(0);
    }

    public ArraySet(int capacity) {
        byHash = new SortedEntries<>(capacity);
    }

    public ArraySet(ArraySet<E> other) {
        this((Collection<E>) other);
    }

    public ArraySet(Collection<? extends E> items) {
        this();
        if (items != null) {
            addAll(items);
        }
    }

    public ArraySet(E[] items) {
        this(items == null ? null : Arrays.asList(items));
    }

    @Override
    public int size() {
        return byHash.size();
    }

    public int indexOf(Object item) {
        return byHash.indexOf(Objects.hashCode(item), held -> Objects.equals(item, held));
    }

    @Override
    public boolean contains(Object item) {
        return indexOf(item) >= 0;
    }

    public E valueAt(int index) {
        return byHash.valueAt(index);
    }

    @Override
    public boolean add(E item) {
        int index = indexOf(item);
        if (index < 0) {
            byHash.insertAt(~index, Objects.hashCode(item), item);
        }
        return index < 0;
    }

    public void addAll(ArraySet<? extends E> other) {
        addAll((Collection<? extends E>) other);
    }

    @Override
    public boolean remove(Object item) {
        int index = indexOf(item);
        if (index >= 0) {
            removeAt(index);
        }
        return index >= 0;
    }

    public E removeAt(int index) {
        return byHash.removeAt(index);
    }

    public boolean removeAll(ArraySet<? extends E> other) {
        return removeAll((Collection<?>) other);
    }

    public void ensureCapacity(int capacity) {
        byHash.reserve(capacity);
    }

    @Override
    public void clear() {
        byHash.clear();
    }

    @Override
    public Iterator<E> iterator() {
        return byHash.iterator();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        forEach(item -> text.add(item == this ? "(this Set)" : String.valueOf(item)));
        return text.toString();
    }
}
