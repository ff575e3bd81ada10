package android.util;

/** A map from ints, in order of key. */
public class SparseArray<E> implements Cloneable {
    private LongSparseArray<E> entries;

    public SparseArray() {
        this(10);
    }

    public SparseArray(int capacity) {
        entries = new LongSparseArray<>(capacity);
    }

    public int size() {
        return entries.size();
    }

    public boolean contains(int key) {
        return indexOfKey(key) >= 0;
    }

    public int indexOfKey(int key) {
        return entries.indexOfKey(key);
    }

    public int indexOfValue(E value) {
        return entries.indexOfValue(value);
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

    public void set(int key, E value) {
        put(key, value);
    }

    public void append(int key, E value) {
        put(key, value);
    }

    public void delete(int key) {
        entries.delete(key);
    }

    public void remove(int key) {
        delete(key);
    }

    public void removeAt(int index) {
        entries.removeAt(index);
    }

    public void clear() {
        entries.clear();
    }

    @Override
    @SuppressWarnings("unchecked")
    public SparseArray<E> clone() {
        try {
            SparseArray<E> copy = (SparseArray<E>) super.clone();
            copy.entries = entries.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    @Override
    public String toString() {
        return entries.toString();
    }
}
