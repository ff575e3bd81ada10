package java.util;

/** What the sequenced collections share in reaching their first and last elements. */
final class Ends {
    private Ends() {}

    /** The index of the first element, which must exist. */
    static int first(List<?> list) {
        last(list);
        return 0;
    }

    /** The index of the last element, which must exist. */
    static int last(List<?> list) {
        if (list.isEmpty()) {
            throw new NoSuchElementException();
        }
        return list.size() - 1;
    }

    static <E> E take(Iterator<E> elements) {
        E element = elements.next();
        elements.remove();
        return element;
    }

    /** A copy of the first entry, or null. */
    static <K, V> Map.Entry<K, V> peekEntry(Map<K, V> map) {
        return copyOfNext(map.entrySet().iterator());
    }

    static <K, V> Map.Entry<K, V> pollEntry(Map<K, V> map) {
        Iterator<Map.Entry<K, V>> entries = map.entrySet().iterator();
        Map.Entry<K, V> first = copyOfNext(entries);
        if (first != null) {
            entries.remove();
        }
        return first;
    }

    private static <K, V> Map.Entry<K, V> copyOfNext(Iterator<Map.Entry<K, V>> entries) {
        return entries.hasNext() ? new AbstractMap.SimpleImmutableEntry<>(entries.next()) : null;
    }
}
