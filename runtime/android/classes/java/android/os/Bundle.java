package android.os;

import android.util.Size;
import android.util.SizeF;
import android.util.SparseArray;
import dalvik.run.framework.Creators;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

@SuppressWarnings("unchecked")
public final class Bundle extends BaseBundle implements Cloneable, Parcelable {
    public static final Bundle EMPTY = new Bundle();
    public static final Creator<Bundle> CREATOR = Creators.of(Parcel::readBundle, Bundle[]::new);

    public Bundle() {
        super(null);
    }

    public Bundle(ClassLoader loader) {
        super(loader);
    }

    public Bundle(int capacity) {
        this();
    }

    public Bundle(Bundle other) {
        this();
        copyFrom(other, false);
    }

    public Bundle(PersistableBundle other) {
        this();
        copyFrom(other, false);
    }

    public void setClassLoader(ClassLoader loader) {
        this.loader = loader;
    }

    public ClassLoader getClassLoader() {
        return loader;
    }

    @Override
    public Object clone() {
        return new Bundle(this);
    }

    public Bundle deepCopy() {
        Bundle copy = new Bundle();
        copy.copyFrom(this, true);
        return copy;
    }

    public void putAll(Bundle other) {
        entries().putAll(other.entries());
    }

    public boolean hasFileDescriptors() {
        return entries().values().stream().anyMatch(Bundle::holdsDescriptor);
    }

    private static boolean holdsDescriptor(Object value) {
        if (value instanceof Object[] array) {
            return holdsDescriptor(Arrays.asList(array));
        }
        if (value instanceof List<?> list) {
            return list.stream().anyMatch(Bundle::holdsDescriptor);
        }
        return value instanceof Parcelable item && (item.describeContents() & CONTENTS_FILE_DESCRIPTOR) != 0;
    }

    public void putByte(String key, byte value) {
        put(key, value);
    }

    public byte getByte(String key) {
        return getByte(key, (byte) 0);
    }

    public Byte getByte(String key, byte fallback) {
        return typed(key, Byte.class, fallback);
    }

    public void putChar(String key, char value) {
        put(key, value);
    }

    public char getChar(String key) {
        return getChar(key, '\0');
    }

    public char getChar(String key, char fallback) {
        return typed(key, Character.class, fallback);
    }

    public void putShort(String key, short value) {
        put(key, value);
    }

    public short getShort(String key) {
        return getShort(key, (short) 0);
    }

    public short getShort(String key, short fallback) {
        return typed(key, Short.class, fallback);
    }

    public void putFloat(String key, float value) {
        put(key, value);
    }

    public float getFloat(String key) {
        return getFloat(key, 0);
    }

    public float getFloat(String key, float fallback) {
        return typed(key, Float.class, fallback);
    }

    public void putCharSequence(String key, CharSequence value) {
        put(key, value);
    }

    public CharSequence getCharSequence(String key) {
        return getCharSequence(key, null);
    }

    public CharSequence getCharSequence(String key, CharSequence fallback) {
        return typed(key, CharSequence.class, fallback);
    }

    public void putSize(String key, Size value) {
        put(key, value);
    }

    public Size getSize(String key) {
        return typed(key, Size.class, null);
    }

    public void putSizeF(String key, SizeF value) {
        put(key, value);
    }

    public SizeF getSizeF(String key) {
        return typed(key, SizeF.class, null);
    }

    public void putBundle(String key, Bundle value) {
        put(key, value);
    }

    public Bundle getBundle(String key) {
        return typed(key, Bundle.class, null);
    }

    public void putBinder(String key, IBinder value) {
        put(key, value);
    }

    public IBinder getBinder(String key) {
        return typed(key, IBinder.class, null);
    }

    public void putParcelable(String key, Parcelable value) {
        put(key, value);
    }

    public <T extends Parcelable> T getParcelable(String key) {
        return (T) typed(key, Parcelable.class, null);
    }

    public <T> T getParcelable(String key, Class<T> type) {
        return typed(key, Objects.requireNonNull(type), null);
    }

    public void putParcelableArray(String key, Parcelable[] value) {
        put(key, value);
    }

    public Parcelable[] getParcelableArray(String key) {
        return typed(key, Parcelable[].class, null);
    }

    public <T> T[] getParcelableArray(String key, Class<T> type) {
        return (T[]) typed(key, Parcelable[].class, Objects.requireNonNull(type), null);
    }

    public void putParcelableArrayList(String key, ArrayList<? extends Parcelable> value) {
        put(key, value);
    }

    public <T extends Parcelable> ArrayList<T> getParcelableArrayList(String key) {
        return typed(key, ArrayList.class, null);
    }

    public <T> ArrayList<T> getParcelableArrayList(String key, Class<? extends T> type) {
        return typed(key, ArrayList.class, Objects.requireNonNull(type), null);
    }

    public void putSparseParcelableArray(String key, SparseArray<? extends Parcelable> value) {
        put(key, value);
    }

    public <T extends Parcelable> SparseArray<T> getSparseParcelableArray(String key) {
        return typed(key, SparseArray.class, null);
    }

    public <T> SparseArray<T> getSparseParcelableArray(String key, Class<? extends T> type) {
        return typed(key, SparseArray.class, Objects.requireNonNull(type), null);
    }

    public void putSerializable(String key, Serializable value) {
        put(key, value);
    }

    public Serializable getSerializable(String key) {
        return typed(key, Serializable.class, null);
    }

    public <T extends Serializable> T getSerializable(String key, Class<T> type) {
        return typed(key, Objects.requireNonNull(type), null);
    }

    public void putIntegerArrayList(String key, ArrayList<Integer> value) {
        put(key, value);
    }

    public ArrayList<Integer> getIntegerArrayList(String key) {
        return typed(key, ArrayList.class, Integer.class, null);
    }

    public void putStringArrayList(String key, ArrayList<String> value) {
        put(key, value);
    }

    public ArrayList<String> getStringArrayList(String key) {
        return typed(key, ArrayList.class, String.class, null);
    }

    public void putCharSequenceArrayList(String key, ArrayList<CharSequence> value) {
        put(key, value);
    }

    public ArrayList<CharSequence> getCharSequenceArrayList(String key) {
        return typed(key, ArrayList.class, CharSequence.class, null);
    }

    public void putByteArray(String key, byte[] value) {
        put(key, value);
    }

    public byte[] getByteArray(String key) {
        return typed(key, byte[].class, null);
    }

    public void putShortArray(String key, short[] value) {
        put(key, value);
    }

    public short[] getShortArray(String key) {
        return typed(key, short[].class, null);
    }

    public void putCharArray(String key, char[] value) {
        put(key, value);
    }

    public char[] getCharArray(String key) {
        return typed(key, char[].class, null);
    }

    public void putFloatArray(String key, float[] value) {
        put(key, value);
    }

    public float[] getFloatArray(String key) {
        return typed(key, float[].class, null);
    }

    public void putCharSequenceArray(String key, CharSequence[] value) {
        put(key, value);
    }

    public CharSequence[] getCharSequenceArray(String key) {
        return typed(key, CharSequence[].class, null);
    }

    @Override
    public int describeContents() {
        return hasFileDescriptors() ? CONTENTS_FILE_DESCRIPTOR : 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        writeEntries(out);
    }

    public void readFromParcel(Parcel in) {
        readEntries(in, in.readInt());
    }

    @Override
    public String toString() {
        return describe("Bundle");
    }
}
