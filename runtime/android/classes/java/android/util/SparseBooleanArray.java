package android.util;

/** A map from ints to booleans, in order of key. */
public class SparseBooleanArray implements Cloneable {
    private SortedEntries<Boolean> entries;

    public SparseBooleanArray() {
        this(10);
    }

    public SparseBooleanArray(int capacity) {
        entries = new SortedEntries<>(capacity);
    }

    public int size() {
        return entries.size();
    }

    public int indexOfKey(int key) {
        return entries.indexOfKey(key);
    }

    public int indexOfValue(boolean value) {
        return entries.indexOfValue(held -> held == value);
    }

    public int keyAt(int index) {
        return (int) entries.keyAt(index);
    }

    public boolean valueAt(int index) {
        return entries.valueAt(index);
    }

    public void setValueAt(int index, boolean value) {
        entries.setValueAt(index, value);
    }

    public boolean get(int key) {
        return get(key, false);
    }

    public boolean get(int key, boolean fallback) {
        return entries.get(key, fallback);
    }

    public void put(int key, boolean value) {
        entries.put(key, value);
    }

    public void append(int key, boolean value) {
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
    public boolean equals(Object other) {
        return other instanceof SparseBooleanArray array
                && entries.describe(this).equals(array.entries.describe(array));
    }

    @Override
    public int hashCode() {
        int hash = size();
        for (int i = 0; i < size(); i++) {
            hash = 31 * hash + keyAt(i) | (valueAt(i) ? 1 : 0);
        }
        return hash;
    }

    @Override
    public SparseBooleanArray clone() {
        try {
            SparseBooleanArray copy = (SparseBooleanArray) super.clone();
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
