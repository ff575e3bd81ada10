package java.util;

class HashMap_ {
    public static <K, V> HashMap<K, V> newHashMap(int mappings) {
        return new HashMap<>(capacityFor(mappings, "mappings"));
    }

    /** What holds so many at the default load factor. */
    static int capacityFor(int count, String what) {
        if (count < 0) {
            throw new IllegalArgumentException("Negative number of " + what + ": " + count);
        }
        return (int) Math.ceil(count / 0.75);
    }
}
