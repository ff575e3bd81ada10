package android.util;

import java.util.Arrays;
import java.util.StringJoiner;

/** A map from longs, as two arrays in order of key. The other sparse arrays are built on it. */
public class LongSparseArray<E> implements Cloneable {
    private long[] keys;
    private Object[] values;
    private int size;

    public LongSparseArray() {
        this(10);
    }

    public LongSparseArray(int capacity) {
        keys = new long[capacity];
        values = new Object[capacity];
    }

    public int size() {
        return size;
    }

    /** If the key is absent, the complement of where it would go. */
    public int indexOfKey(long key) {
        return Arrays.binarySearch(keys, 0, size, key);
    }

    /** Compares by identity. */
    public int indexOfValue(E value) {
        for (int index = 0; index < size; index++) {
            if (values[index] == value) {
                return index;
            }
        }
        return -1;
    }

    public long keyAt(int index) {
        return keys[checked(index)];
    }

    @SuppressWarnings("unchecked")
    public E valueAt(int index) {
        return (E) values[checked(index)];
    }

    public void setValueAt(int index, E value) {
        values[checked(index)] = value;
    }

    public E get(long key) {
        return get(key, null);
    }

    public E get(long key, E fallback) {
        int index = indexOfKey(key);
        return index < 0 ? fallback : valueAt(index);
    }

    public void put(long key, E value) {
        int index = indexOfKey(key);
        if (index >= 0) {
            values[index] = value;
        } else {
            insertAt(~index, key, value);
        }
    }

    public void append(long key, E value) {
        put(key, value);
    }

    public void delete(long key) {
        int index = indexOfKey(key);
        if (index >= 0) {
            removeAt(index);
        }
    }

    public void remove(long key) {
        delete(key);
    }

    public void removeAt(int index) {
        int following = size - checked(index) - 1;
        System.arraycopy(keys, index + 1, keys, index, following);
        System.arraycopy(values, index + 1, values, index, following);
        values[--size] = null;
    }

    public void clear() {
        Arrays.fill(values, 0, size, null);
        size = 0;
    }

    @Override
    @SuppressWarnings("unchecked")
    public LongSparseArray<E> clone() {
        try {
            LongSparseArray<E> copy = (LongSparseArray<E>) super.clone();
            copy.keys = keys.clone();
            copy.values = values.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int index = 0; index < size; index++) {
            text.add(keys[index] + "=" + (values[index] == this ? "(this Map)" : values[index]));
        }
        return text.toString();
    }

    final void insertAt(int index, long key, E value) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, Math.max(4, size * 2));
            values = Arrays.copyOf(values, keys.length);
        }
        System.arraycopy(keys, index, keys, index + 1, size - index);
        System.arraycopy(values, index, values, index + 1, size - index);
        keys[index] = key;
        values[index] = value;
        size++;
    }

    private int checked(int index) {
        if (index < 0 || index >= size) {
            throw new ArrayIndexOutOfBoundsException(index);
        }
        return index;
    }
}
