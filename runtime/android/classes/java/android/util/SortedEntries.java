package android.util;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** Values in order of a numeric key, which may repeat. The sparse arrays and the array collections are built on it. */
final class SortedEntries<E> {
    /** Stands for a value until the entries are next closed up. */
    private static final Object GONE = new Object();

    private long[] keys;
    private Object[] values;
    private int size;
    private boolean hasGaps;

    SortedEntries(int capacity) {
        keys = new long[capacity];
        values = new Object[capacity];
    }

    SortedEntries<E> copy() {
        SortedEntries<E> copy = new SortedEntries<>(0);
        copy.size = size();
        copy.keys = keys.clone();
        copy.values = values.clone();
        return copy;
    }

    int size() {
        if (hasGaps) {
            int kept = 0;
            for (int i = 0; i < size; i++) {
                if (values[i] != GONE) {
                    keys[kept] = keys[i];
                    values[kept++] = values[i];
                }
            }
            Arrays.fill(values, kept, size, null);
            size = kept;
            hasGaps = false;
        }
        return size;
    }

    /** If the key is absent, the complement of where it would go. */
    int indexOfKey(long key) {
        return Arrays.binarySearch(keys, 0, size(), key);
    }

    /** Like {@link #indexOfKey}, for the entry among those with that key whose value passes the test. */
    int indexOf(long key, Predicate<E> test) {
        int index = indexOfKey(key);
        if (index < 0) {
            return index;
        }
        while (index > 0 && keys[index - 1] == key) {
            index--;
        }
        for (; index < size && keys[index] == key; index++) {
            if (test.test(valueAt(index))) {
                return index;
            }
        }
        return ~index;
    }

    int indexOfValue(Predicate<E> test) {
        for (int index = 0; index < size(); index++) {
            if (test.test(valueAt(index))) {
                return index;
            }
        }
        return -1;
    }

    long keyAt(int index) {
        size();
        return keys[checked(index)];
    }

    @SuppressWarnings("unchecked")
    E valueAt(int index) {
        size();
        return (E) values[checked(index)];
    }

    void setValueAt(int index, E value) {
        size();
        values[checked(index)] = value;
    }

    @SuppressWarnings("unchecked")
    E get(long key, E fallback) {
        int index = Arrays.binarySearch(keys, 0, size, key);
        return index < 0 || values[index] == GONE ? fallback : (E) values[index];
    }

    void put(long key, E value) {
        int index = Arrays.binarySearch(keys, 0, size, key);
        if (index >= 0) {
            values[index] = value;
        } else {
            insertAt(~indexOfKey(key), key, value);
        }
    }

    void insertAt(int index, long key, E value) {
        if (size == keys.length) {
            reserve(Math.max(4, size * 2));
        }
        System.arraycopy(keys, index, keys, index + 1, size - index);
        System.arraycopy(values, index, values, index + 1, size - index);
        keys[index] = key;
        values[index] = value;
        size++;
    }

    void reserve(int capacity) {
        if (capacity > keys.length) {
            keys = Arrays.copyOf(keys, capacity);
            values = Arrays.copyOf(values, capacity);
        }
    }

    void delete(long key) {
        int index = Arrays.binarySearch(keys, 0, size, key);
        if (index >= 0) {
            leaveGapAt(index);
        }
    }

    /** The other indices stay as they are until one of them, or the size, is next read. */
    void leaveGapAt(int index) {
        values[checked(index)] = GONE;
        hasGaps = true;
    }

    E removeAt(int index) {
        E removed = valueAt(index);
        System.arraycopy(keys, index + 1, keys, index, size - index - 1);
        System.arraycopy(values, index + 1, values, index, size - index - 1);
        values[--size] = null;
        return removed;
    }

    int sizeWithGaps() {
        return size;
    }

    void clear() {
        Arrays.fill(values, 0, size, null);
        size = 0;
    }

    String describe(Object owner) {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int index = 0; index < size(); index++) {
            text.add(keys[index] + "=" + (values[index] == owner ? "(this Map)" : values[index]));
        }
        return text.toString();
    }

    /** Goes through the entries, and can remove them. */
    Iterator<E> iterator() {
        return new Iterator<>() {
            private int next;
            private boolean canRemove;

            @Override
            public boolean hasNext() {
                return next < size();
            }

            @Override
            public E next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                canRemove = true;
                return valueAt(next++);
            }

            @Override
            public void remove() {
                if (!canRemove) {
                    throw new IllegalStateException();
                }
                canRemove = false;
                removeAt(--next);
            }
        };
    }

    private int checked(int index) {
        if (index < 0 || index >= size) {
            throw new ArrayIndexOutOfBoundsException(index);
        }
        return index;
    }
}
