package android.util;

import java.util.Objects;

/** A map from ints, in order of key. */
public class SparseArray<E> implements Cloneable {
    private SortedEntries<E> entries;

    public SparseArray() {
        this(10);
    }

    public SparseArray(int capacity) {
        entries = new SortedEntries<>(capacity);
    }

    public int size() {
        return entries.size();
    }

    public int indexOfKey(int key) {
        return entries.indexOfKey(key);
    }

    public int indexOfValue(E value) {
        return entries.indexOfValue(held -> held == value);
    }

    public int keyAt(int index) {
        return (int) entries.keyAt(index);
    }

    public E valueAt(int index) {
        return entries.valueAt(index);
    }

    public void setValueAt(int index, E value) {
        entries.setValueAt(index, value);
    }

    public E get(int key) {
        return get(key, null);
    }

    public E get(int key, E fallback) {
        return entries.get(key, fallback);
    }

    public void put(int key, E value) {
        entries.put(key, value);
    }

    public void append(int key, E value) {
        put(key, value);
    }

    public void delete(int key) {
        entries.delete(key);
    }

    public void removeAt(int index) {
        entries.leaveGapAt(index);
    }

    public void clear() {
        entries.clear();
    }

    public boolean contains(int key) {
        return indexOfKey(key) >= 0;
    }

    public void set(int key, E value) {
        put(key, value);
    }

    public void remove(int key) {
        delete(key);
    }

    public void removeAtRange(int index, int count) {
        for (int i = index; i < Math.min(entries.sizeWithGaps(), index + count); i++) {
            removeAt(i);
        }
    }

    public boolean contentEquals(SparseArray<?> other) {
        if (other == null || size() != other.size()) {
            return false;
        }
        for (int i = 0; i < size(); i++) {
            if (keyAt(i) != other.keyAt(i) || !Objects.equals(valueAt(i), other.valueAt(i))) {
                return false;
            }
        }
        return true;
    }

    public int contentHashCode() {
        int hash = 0;
        for (int i = 0; i < size(); i++) {
            hash = 31 * (31 * hash + keyAt(i)) + Objects.hashCode(valueAt(i));
        }
        return hash;
    }

    @SuppressWarnings("unchecked")
    @Override
    public SparseArray<E> clone() {
        try {
            SparseArray<E> copy = (SparseArray<E>) super.clone();
            copy.entries = entries.copy();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    @Override
    public String toString() {
        return entries.describe(this);
    }
}
