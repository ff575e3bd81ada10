package android.util;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Keeps the entries that were used last, up to a total size. It calls its hooks with no lock held. */
public class LruCache<K, V> {
    private final LinkedHashMap<K, V> oldestFirst = new LinkedHashMap<>(16, 0.75f, true);
    private int size;
    private int limit;
    private int hits;
    private int misses;
    private int puts;
    private int creations;
    private int evictions;

    public LruCache(int maxSize) {
        limit = positive(maxSize);
    }

    public final V get(K key) {
        synchronized (this) {
            V cached = oldestFirst.get(Objects.requireNonNull(key, "key"));
            if (cached != null) {
                hits++;
                return cached;
            }
            misses++;
        }
        V created = create(key);
        return created == null ? null : keepCreated(key, created);
    }

    /** Another thread may have stored a value meanwhile, and that one stays. */
    private V keepCreated(K key, V created) {
        V rival;
        synchronized (this) {
            creations++;
            rival = oldestFirst.putIfAbsent(key, created);
            size += rival == null ? measure(key, created) : 0;
        }
        if (rival != null) {
            entryRemoved(false, key, created, rival);
            return rival;
        }
        trimToSize(maxSize());
        return created;
    }

    public final V put(K key, V value) {
        Objects.requireNonNull(key, "key");
        Objects.requireNonNull(value, "value");
        V replaced;
        synchronized (this) {
            puts++;
            size += measure(key, value);
            replaced = oldestFirst.put(key, value);
            size -= measure(key, replaced);
        }
        reportReplaced(key, replaced, value);
        trimToSize(maxSize());
        return replaced;
    }

    public final V remove(K key) {
        V removed;
        synchronized (this) {
            removed = oldestFirst.remove(Objects.requireNonNull(key, "key"));
            size -= measure(key, removed);
        }
        reportReplaced(key, removed, null);
        return removed;
    }

    public void trimToSize(int maxSize) {
        for (Map.Entry<K, V> evicted; (evicted = evictAbove(maxSize)) != null; ) {
            entryRemoved(true, evicted.getKey(), evicted.getValue(), null);
        }
    }

    private synchronized Map.Entry<K, V> evictAbove(int maxSize) {
        if (size <= maxSize || oldestFirst.isEmpty()) {
            return null;
        }
        Map.Entry<K, V> oldest = Map.Entry.copyOf(oldestFirst.entrySet().iterator().next());
        oldestFirst.remove(oldest.getKey());
        size -= measure(oldest.getKey(), oldest.getValue());
        evictions++;
        return oldest;
    }

    public void resize(int maxSize) {
        synchronized (this) {
            limit = positive(maxSize);
        }
        trimToSize(maxSize);
    }

    public final void evictAll() {
        trimToSize(-1);
    }

    protected V create(K key) {
        return null;
    }

    protected int sizeOf(K key, V value) {
        return 1;
    }

    protected void entryRemoved(boolean evicted, K key, V oldValue, V newValue) {}

    public final synchronized int size() {
        return size;
    }

    public final synchronized int maxSize() {
        return limit;
    }

    public final synchronized int hitCount() {
        return hits;
    }

    public final synchronized int missCount() {
        return misses;
    }

    public final synchronized int putCount() {
        return puts;
    }

    public final synchronized int createCount() {
        return creations;
    }

    public final synchronized int evictionCount() {
        return evictions;
    }

    public final synchronized Map<K, V> snapshot() {
        return new LinkedHashMap<>(oldestFirst);
    }

    @Override
    public final synchronized String toString() {
        long rate = 100L * hits / Math.max(1, hits + misses);
        return "LruCache[maxSize=" + limit + ",hits=" + hits + ",misses=" + misses + ",hitRate=" + rate + "%]";
    }

    private void reportReplaced(K key, V oldValue, V newValue) {
        if (oldValue != null) {
            entryRemoved(false, key, oldValue, newValue);
        }
    }

    private int measure(K key, V value) {
        int measured = value == null ? 0 : sizeOf(key, value);
        if (measured < 0) {
            throw new IllegalStateException("Negative size: " + key + "=" + value);
        }
        return measured;
    }

    private static int positive(int maxSize) {
        if (maxSize <= 0) {
            throw new IllegalArgumentException("maxSize <= 0");
        }
        return maxSize;
    }
}
