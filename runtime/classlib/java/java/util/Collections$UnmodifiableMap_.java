package java.util;

/** Only lets a subclass name the wrapped map. */
class Collections$UnmodifiableMap_<K, V> extends AbstractMap<K, V> {
    Map<K, V> m;

    Collections$UnmodifiableMap_(Map<? extends K, ? extends V> map) {}

    @Override
    public native Set<Entry<K, V>> entrySet();
}
