package java.util;

import dalvik.run.Android;
import dalvik.run.Define;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.HashtableAsMap;
import jdk.internal.misc.Unsafe;

/** On Android the entries are in a {@code Hashtable}, whose order is that of a stored file. */
@SuppressWarnings("serial")
class Properties_ extends Hashtable<Object, Object> {
    /** What the JDK's constructors pass if they are given no capacity. */
    @Define private static final int USUAL_CAPACITY = 8;

    protected Properties defaults;
    private ConcurrentHashMap<Object, Object> map;

    @Define
    private Properties_(Properties defaults, int capacity) {
        super((Void) null);
        map = Android.ENABLED
                ? new HashtableAsMap<>(capacity == USUAL_CAPACITY ? new Hashtable<>() : new Hashtable<>(capacity))
                : new ConcurrentHashMap<>(capacity);
        this.defaults = defaults;
        Unsafe.getUnsafe().storeFence();
    }

    public synchronized Object clone() {
        Properties_ copy = (Properties_) original$clone();
        if (Android.ENABLED) {
            copy.map = ((HashtableAsMap<Object, Object>) map).copy();
        }
        return copy;
    }

    void readHashtable(ObjectInputStream in) throws IOException, ClassNotFoundException {
        original$readHashtable(in);
        if (Android.ENABLED) {
            map = new HashtableAsMap<>(new Hashtable<>(map));
        }
    }

    public Set<String> stringPropertyNames() {
        if (!Android.ENABLED) {
            return original$stringPropertyNames();
        }
        Hashtable<String, String> strings = new Hashtable<>();
        enumerateStringProperties(strings);
        return strings.keySet();
    }

    private native void enumerateStringProperties(Map<String, String> found);

    private native Object original$clone();

    private native void original$readHashtable(ObjectInputStream in) throws IOException, ClassNotFoundException;

    private native Set<String> original$stringPropertyNames();
}
