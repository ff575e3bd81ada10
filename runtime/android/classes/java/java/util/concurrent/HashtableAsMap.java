package java.util.concurrent;

import java.util.Collection;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** A {@code Hashtable} as the type that {@code Properties} keeps its entries in. It has only what that class calls. */
@SuppressWarnings("serial")
public final class HashtableAsMap<K, V> extends ConcurrentHashMap<K, V> {
    private final Hashtable<K, V> table;

    public HashtableAsMap(Hashtable<K, V> table) {
        this.table = table;
    }

    @SuppressWarnings("unchecked")
    public HashtableAsMap<K, V> copy() {
        return new HashtableAsMap<>((Hashtable<K, V>) table.clone());
    }

    @Override
    public long mappingCount() {
        return table.size();
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public boolean isEmpty() {
        return table.isEmpty();
    }

    @Override
    public boolean containsKey(Object key) {
        return table.containsKey(key);
    }

    @Override
    public boolean containsValue(Object value) {
        return table.containsValue(value);
    }

    @Override
    public V get(Object key) {
        return table.get(key);
    }

    @Override
    public V getOrDefault(Object key, V fallback) {
        return table.getOrDefault(key, fallback);
    }

    @Override
    public V put(K key, V value) {
        return table.put(key, value);
    }

    @Override
    public V putIfAbsent(K key, V value) {
        return table.putIfAbsent(key, value);
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> entries) {
        table.putAll(entries);
    }

    @Override
    public V remove(Object key) {
        return table.remove(key);
    }

    @Override
    public boolean remove(Object key, Object value) {
        return table.remove(key, value);
    }

    @Override
    public V replace(K key, V value) {
        return table.replace(key, value);
    }

    @Override
    public boolean replace(K key, V expected, V value) {
        return table.replace(key, expected, value);
    }

    @Override
    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        table.replaceAll(function);
    }

    @Override
    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return table.compute(key, function);
    }

    @Override
    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        return table.computeIfAbsent(key, function);
    }

    @Override
    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return table.computeIfPresent(key, function);
    }

    @Override
    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        return table.merge(key, value, function);
    }

    @Override
    public void clear() {
        table.clear();
    }

    @Override
    public void forEach(BiConsumer<? super K, ? super V> action) {
        table.forEach(action);
    }

    @Override
    public Collection<V> values() {
        return table.values();
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return table.entrySet();
    }

    @Override
    public boolean equals(Object other) {
        return table.equals(other);
    }

    @Override
    public int hashCode() {
        return table.hashCode();
    }

    @Override
    public String toString() {
        return table.toString();
    }

    @Override
    public KeySetView<K, V> keySet() {
        return new KeySetView<>(this, null) {
            @Override
            public Iterator<K> iterator() {
                return table.keySet().iterator();
            }

            @Override
            public Spliterator<K> spliterator() {
                return table.keySet().spliterator();
            }

            @Override
            public void forEach(Consumer<? super K> action) {
                table.keySet().forEach(action);
            }

            @Override
            public boolean removeAll(Collection<?> keys) {
                return table.keySet().removeAll(keys);
            }
        };
    }
}
