package android.util;

/** A map from ints to ints, in order of key. */
public class SparseIntArray implements Cloneable {
    private SortedEntries<Integer> entries;

    public SparseIntArray() {
        this(10);
    }

    public SparseIntArray(int capacity) {
        entries = new SortedEntries<>(capacity);
    }

    public int size() {
        return entries.size();
    }

    public int indexOfKey(int key) {
        return entries.indexOfKey(key);
    }

    public int indexOfValue(int value) {
        return entries.indexOfValue(held -> held == value);
    }

    public int keyAt(int index) {
        return (int) entries.keyAt(index);
    }

    public int valueAt(int index) {
        return entries.valueAt(index);
    }

    public void setValueAt(int index, int value) {
        entries.setValueAt(index, value);
    }

    public int get(int key) {
        return get(key, 0);
    }

    public int get(int key, int fallback) {
        return entries.get(key, fallback);
    }

    public void put(int key, int value) {
        entries.put(key, value);
    }

    public void append(int key, int value) {
        put(key, value);
    }

    public void delete(int key) {
        entries.delete(key);
    }

    public void removeAt(int index) {
        entries.removeAt(index);
    }

    public void clear() {
        entries.clear();
    }

    @Override
    public SparseIntArray clone() {
        try {
            SparseIntArray copy = (SparseIntArray) super.clone();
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
