package android.util;

/** A map from ints to longs, in order of key. */
public class SparseLongArray implements Cloneable {
    private SortedEntries<Long> entries;

    public SparseLongArray() {
        this(10);
    }

    public SparseLongArray(int capacity) {
        entries = new SortedEntries<>(capacity);
    }

    public int size() {
        return entries.size();
    }

    public int indexOfKey(int key) {
        return entries.indexOfKey(key);
    }

    public int indexOfValue(long value) {
        return entries.indexOfValue(held -> held == value);
    }

    public int keyAt(int index) {
        return (int) entries.keyAt(index);
    }

    public long valueAt(int index) {
        return entries.valueAt(index);
    }

    public void setValueAt(int index, long value) {
        entries.setValueAt(index, value);
    }

    public long get(int key) {
        return get(key, 0);
    }

    public long get(int key, long fallback) {
        return entries.get(key, fallback);
    }

    public void put(int key, long value) {
        entries.put(key, value);
    }

    public void append(int key, long value) {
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
    public SparseLongArray clone() {
        try {
            SparseLongArray copy = (SparseLongArray) super.clone();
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
