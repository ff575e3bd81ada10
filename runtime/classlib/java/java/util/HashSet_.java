package java.util;

abstract class HashSet_<E> extends HashSet<E> {
    private static Object PRESENT;
    private HashMap<E, Object> map;

    public static <T> HashSet<T> newHashSet(int elements) {
        return new HashSet<>(HashMap_.capacityFor(elements, "elements"));
    }

    /** Only a {@code LinkedHashSet} has one. */
    final LinkedHashMap_<E, Object> linkedMap() {
        return (LinkedHashMap_<E, Object>) map;
    }

    static Object presence() {
        return PRESENT;
    }
}
