package android.util;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A map whose entries have indices. As on Android they are in order of hash code, and then of insertion. */
public final class ArrayMap<K, V> extends AbstractMap<K, V> {
    private final SortedEntries<Entry<K, V>> byHash;

    public ArrayMap() {
        this(0);
    }

    public ArrayMap(int capacity) {
        byHash = new SortedEntries<>(Math.max(capacity, 0));
    }

    public ArrayMap(ArrayMap<K, V> other) {
        this();
        if (other != null) {
            putAll(other);
        }
    }

    @Override
    public int size() {
        return byHash.size();
    }

    /** If the key is absent, the complement of where it would go. */
    public int indexOfKey(Object key) {
        return byHash.indexOf(Objects.hashCode(key), entry -> Objects.equals(key, entry.getKey()));
    }

    public int indexOfValue(Object value) {
        return byHash.indexOfValue(entry -> Objects.equals(value, entry.getValue()));
    }

    public K keyAt(int index) {
        return byHash.valueAt(index).getKey();
    }

    public V valueAt(int index) {
        return byHash.valueAt(index).getValue();
    }

    public V setValueAt(int index, V value) {
        return byHash.valueAt(index).setValue(value);
    }

    public V removeAt(int index) {
        return byHash.removeAt(index).getValue();
    }

    @Override
    public boolean containsKey(Object key) {
        return indexOfKey(key) >= 0;
    }

    public boolean containsAll(Collection<?> keys) {
        return keySet().containsAll(keys);
    }

    @Override
    public V get(Object key) {
        int index = indexOfKey(key);
        return index < 0 ? null : valueAt(index);
    }

    @Override
    public V put(K key, V value) {
        int index = indexOfKey(key);
        if (index >= 0) {
            return setValueAt(index, value);
        }
        byHash.insertAt(~index, Objects.hashCode(key), new SimpleEntry<>(key, value));
        return null;
    }

    public void putAll(ArrayMap<? extends K, ? extends V> other) {
        putAll((Map<? extends K, ? extends V>) other);
    }

    @Override
    public V remove(Object key) {
        int index = indexOfKey(key);
        return index < 0 ? null : removeAt(index);
    }

    public boolean removeAll(Collection<?> keys) {
        return keySet().removeAll(keys);
    }

    public boolean retainAll(Collection<?> keys) {
        return keySet().retainAll(keys);
    }

    public void ensureCapacity(int capacity) {
        byHash.reserve(capacity);
    }

    @Override
    public void clear() {
        byHash.clear();
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return byHash.size();
            }

            @Override
            public Iterator<Entry<K, V>> iterator() {
                return byHash.iterator();
            }
        };
    }
}
