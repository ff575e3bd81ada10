package java.util;

import dalvik.run.Android;
import dalvik.run.Define;

abstract class Hashtable_ extends Dictionary<Object, Object> {
    private Hashtable$Entry_[] table;
    private int threshold;
    private float loadFactor;

    /** On Android a table first grows when it is full, which shows in the order of its keys. */
    @Define
    public Hashtable_(int capacity, float loadFactor) {
        if (capacity < 0) {
            throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        }
        if (!(loadFactor > 0)) {
            throw new IllegalArgumentException("Illegal Load: " + loadFactor);
        }
        this.loadFactor = loadFactor;
        table = new Hashtable$Entry_[Math.max(capacity, 1)];
        threshold = Android.ENABLED ? table.length : (int) (table.length * loadFactor);
    }
}
