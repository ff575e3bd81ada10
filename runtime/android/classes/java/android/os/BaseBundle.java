package android.os;

import android.util.ArrayMap;
import android.util.Log;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Objects;
import java.util.Set;

/**
 * Values by name. A getter gives its default for a value of another type. As on Android, what came from a parcel is
 * read only when it is asked for, so that there is time to set the class loader.
 */
public class BaseBundle {
    private static final int MAGIC = 0x4C444E42;
    private static final int NATIVE_MAGIC = 0x4C444E44;

    /** A value that is still a stretch of a parcel. */
    private record Unread(Parcel source, int start, int length, ClassLoader loader) {
        Object read(Class<?> wanted, Class<?> item) {
            synchronized (source) {
                source.setDataPosition(start);
                return source.readValue(loader, wanted, item);
            }
        }
    }

    private ArrayMap<String, Object> entries = new ArrayMap<>();
    /** All the entries, until one is first needed. */
    private Parcel unread;
    ClassLoader loader;

    BaseBundle(ClassLoader loader) {
        this.loader = loader;
    }

    final void copyFrom(BaseBundle other, boolean deep) {
        synchronized (other) {
            loader = other.loader;
            unread = other.unread;
            entries = new ArrayMap<>(other.entries);
        }
        if (deep) {
            entries.replaceAll((key, value) -> deepCopyOf(value));
        }
    }

    private static Object deepCopyOf(Object value) {
        if (value instanceof Bundle bundle) {
            return bundle.deepCopy();
        }
        if (value instanceof PersistableBundle bundle) {
            return bundle.deepCopy();
        }
        if (value instanceof ArrayList<?> list) {
            ArrayList<Object> copy = new ArrayList<>(list);
            copy.replaceAll(BaseBundle::deepCopyOf);
            return copy;
        }
        Class<?> item = value == null ? null : value.getClass().getComponentType();
        if (item != null && (item == String.class || item.isPrimitive() && item != boolean.class)) {
            Object copy = Array.newInstance(item, Array.getLength(value));
            System.arraycopy(value, 0, copy, 0, Array.getLength(value));
            return copy;
        }
        return value;
    }

    final synchronized ArrayMap<String, Object> entries() {
        if (unread != null) {
            Parcel in = Parcel.obtain();
            in.appendFrom(unread, 0, unread.dataSize());
            in.setDataPosition(0);
            unread = null;
            for (int left = in.readInt(); left > 0 && in.dataAvail() > 0; left--) {
                entries.put(in.readString(), skipOrRead(in));
            }
        }
        return entries;
    }

    private Object skipOrRead(Parcel in) {
        int start = in.dataPosition();
        ParcelType type = ParcelType.readCode(in);
        if (!type.hasLength()) {
            return type.readBody(in, loader, null);
        }
        int length = in.readInt();
        if (length < 0) {
            return null;
        }
        in.setDataPosition(Math.addExact(in.dataPosition(), length));
        return new Unread(in, start, in.dataPosition() - start, loader);
    }

    final synchronized void readEntries(Parcel in, int length) {
        if (length < 0) {
            throw new RuntimeException("Bad length in parcel: " + length);
        }
        if (length % 4 != 0) {
            throw new IllegalStateException("Bundle length is not aligned by 4: " + length);
        }
        Parcel body = Parcel.obtain();
        if (length > 0) {
            int magic = in.readInt();
            if (magic != MAGIC && magic != NATIVE_MAGIC) {
                throw new IllegalStateException("Bad magic number for Bundle: 0x" + Integer.toHexString(magic));
            }
            body.appendFrom(in, in.dataPosition(), length);
            in.setDataPosition(in.dataPosition() + length);
        }
        entries = new ArrayMap<>();
        unread = body;
    }

    final synchronized void writeEntries(Parcel out) {
        int lengthAt = out.dataPosition();
        out.writeInt(0);
        if (unread == null ? entries.isEmpty() : unread.dataSize() == 0) {
            return;
        }
        out.writeInt(MAGIC);
        int start = out.dataPosition();
        if (unread != null) {
            out.appendFrom(unread, 0, unread.dataSize());
        } else {
            out.writeInt(entries.size());
            entries.forEach((key, value) -> {
                out.writeString(key);
                if (value instanceof Unread part) {
                    out.appendFrom(part.source, part.start, part.length);
                } else {
                    out.writeValue(value);
                }
            });
        }
        out.patchInt(lengthAt, out.dataPosition() - start);
    }

    final synchronized String describe(String name) {
        if (unread == null) {
            return name + "[" + entries + "]";
        }
        return name + (unread.dataSize() == 0
                ? "[EMPTY_PARCEL]" : "[mParcelledData.dataSize=" + unread.dataSize() + "]");
    }

    private Object read(String key, Class<?> wanted, Class<?> item) {
        Object value = entries().get(key);
        if (value instanceof Unread part) {
            value = part.read(wanted, item);
            entries.put(key, value);
        }
        return value;
    }

    /** The value, or else {@code fallback}, with a warning if there is one of another type. */
    final <T> T typed(String key, Class<T> wanted, Class<?> item, T fallback) {
        String found;
        try {
            Object value = read(key, wanted, item);
            if (value == null || wanted.isInstance(value)) {
                return value == null ? fallback : wanted.cast(value);
            }
            found = "a " + value.getClass().getName();
        } catch (BadTypeParcelableException mismatch) {
            found = "of a different type";
        }
        Log.w("Bundle", "Key " + key + " expected " + wanted.getSimpleName() + " but value was " + found
                + ".  The default value " + Objects.toString(fallback, "<null>") + " was returned.");
        return fallback;
    }

    final <T> T typed(String key, Class<T> wanted, T fallback) {
        return typed(key, wanted, null, fallback);
    }

    final void put(String key, Object value) {
        entries().put(key, value);
    }

    public int size() {
        return entries().size();
    }

    public boolean isEmpty() {
        return entries().isEmpty();
    }

    public void clear() {
        entries().clear();
    }

    public boolean containsKey(String key) {
        return entries().containsKey(key);
    }

    public Object get(String key) {
        return read(key, Object.class, null);
    }

    public void remove(String key) {
        entries().remove(key);
    }

    public void putAll(PersistableBundle other) {
        entries().putAll(other.entries());
    }

    public Set<String> keySet() {
        return entries().keySet();
    }

    public void putBoolean(String key, boolean value) {
        put(key, value);
    }

    public boolean getBoolean(String key) {
        return getBoolean(key, false);
    }

    public boolean getBoolean(String key, boolean fallback) {
        return typed(key, Boolean.class, fallback);
    }

    public void putInt(String key, int value) {
        put(key, value);
    }

    public int getInt(String key) {
        return getInt(key, 0);
    }

    public int getInt(String key, int fallback) {
        return typed(key, Integer.class, fallback);
    }

    public void putLong(String key, long value) {
        put(key, value);
    }

    public long getLong(String key) {
        return getLong(key, 0);
    }

    public long getLong(String key, long fallback) {
        return typed(key, Long.class, fallback);
    }

    public void putDouble(String key, double value) {
        put(key, value);
    }

    public double getDouble(String key) {
        return getDouble(key, 0);
    }

    public double getDouble(String key, double fallback) {
        return typed(key, Double.class, fallback);
    }

    public void putString(String key, String value) {
        put(key, value);
    }

    public String getString(String key) {
        return getString(key, null);
    }

    public String getString(String key, String fallback) {
        return typed(key, String.class, fallback);
    }

    public void putBooleanArray(String key, boolean[] value) {
        put(key, value);
    }

    public boolean[] getBooleanArray(String key) {
        return typed(key, boolean[].class, null);
    }

    public void putIntArray(String key, int[] value) {
        put(key, value);
    }

    public int[] getIntArray(String key) {
        return typed(key, int[].class, null);
    }

    public void putLongArray(String key, long[] value) {
        put(key, value);
    }

    public long[] getLongArray(String key) {
        return typed(key, long[].class, null);
    }

    public void putDoubleArray(String key, double[] value) {
        put(key, value);
    }

    public double[] getDoubleArray(String key) {
        return typed(key, double[].class, null);
    }

    public void putStringArray(String key, String[] value) {
        put(key, value);
    }

    public String[] getStringArray(String key) {
        return typed(key, String[].class, null);
    }
}
