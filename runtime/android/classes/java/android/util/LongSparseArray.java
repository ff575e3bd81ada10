package android.util;

/** A map from longs, in order of key. */
public class LongSparseArray<E> implements Cloneable {
    private SortedEntries<E> entries;

    public LongSparseArray() {
        this(10);
    }

    public LongSparseArray(int capacity) {
        entries = new SortedEntries<>(capacity);
    }

    public int size() {
        return entries.size();
    }

    public int indexOfKey(long key) {
        return entries.indexOfKey(key);
    }

    public int indexOfValue(E value) {
        return entries.indexOfValue(held -> held == value);
    }

    public long keyAt(int index) {
        return entries.keyAt(index);
    }

    public E valueAt(int index) {
        return entries.valueAt(index);
    }

    public void setValueAt(int index, E value) {
        entries.setValueAt(index, value);
    }

    public E get(long key) {
        return get(key, null);
    }

    public E get(long key, E fallback) {
        return entries.get(key, fallback);
    }

    public void put(long key, E value) {
        entries.put(key, value);
    }

    public void append(long key, E value) {
        put(key, value);
    }

    public void delete(long key) {
        entries.delete(key);
    }

    public void removeAt(int index) {
        entries.leaveGapAt(index);
    }

    public void clear() {
        entries.clear();
    }

    public void remove(long key) {
        delete(key);
    }

    @SuppressWarnings("unchecked")
    @Override
    public LongSparseArray<E> clone() {
        try {
            LongSparseArray<E> copy = (LongSparseArray<E>) super.clone();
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
