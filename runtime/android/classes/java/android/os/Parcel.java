package android.os;

import android.text.TextUtils;
import android.util.ArrayMap;
import android.util.Size;
import android.util.SizeF;
import android.util.SparseArray;
import android.util.SparseBooleanArray;
import dalvik.run.framework.Creators;
import java.io.FileDescriptor;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Values in a row, in Android's byte layout. An array or a list starts with its length, which is -1 for null. */
@SuppressWarnings({"rawtypes", "unchecked"})
public final class Parcel {
    public static final Parcelable.Creator<String> STRING_CREATOR = Creators.of(Parcel::readString, String[]::new);

    private static final int BINDER_TYPE = 0x73622a85;
    private static final int BINDER_LENGTH = 28;
    private static final int DESCRIPTOR_TYPE = 0x66642a85;
    private static final int DESCRIPTOR_LENGTH = 24;
    /** Before an interface's name: the caller's strict-mode policy, no work source, and "SYST". */
    private static final int[] TOKEN_HEADER = {0x80000000, -1, 0x53595354};

    private ParcelBuffer data = new ParcelBuffer();

    private Parcel() {}

    public static Parcel obtain() {
        return new Parcel();
    }

    public static Parcel obtain(IBinder binder) {
        return obtain();
    }

    public void recycle() {
        data = new ParcelBuffer();
    }

    public int dataSize() {
        return data.size();
    }

    public int dataAvail() {
        return data.available();
    }

    public int dataPosition() {
        return data.position();
    }

    public int dataCapacity() {
        return data.capacity();
    }

    public void setDataSize(int size) {
        data.resize(size);
    }

    public void setDataPosition(int position) {
        data.moveTo(position);
    }

    public void setDataCapacity(int size) {
        data.reserve(size);
    }

    public byte[] marshall() {
        return data.toBytes();
    }

    public void unmarshall(byte[] bytes, int offset, int length) {
        data.resize(0);
        data.writeBytes(bytes, offset, length);
    }

    public void appendFrom(Parcel other, int offset, int length) {
        data.append(other.data, offset, length);
    }

    public boolean hasFileDescriptors() {
        return hasFileDescriptors(0, dataSize());
    }

    public boolean hasFileDescriptors(int offset, int length) {
        if (offset < 0 || length < 0 || length > dataSize() - offset) {
            throw new IllegalArgumentException();
        }
        return data.holds(FileDescriptor.class, offset, length);
    }

    void patchInt(int at, int value) {
        int end = dataPosition();
        setDataPosition(at);
        writeInt(value);
        setDataPosition(end);
    }

    // Calls

    public void writeInterfaceToken(String name) {
        for (int word : TOKEN_HEADER) {
            writeInt(word);
        }
        writeString(name);
    }

    public void enforceInterface(String name) {
        readLong();
        if (readInt() != TOKEN_HEADER[2] || !name.equals(readString())) {
            throw new SecurityException("Binder invocation to an incorrect interface");
        }
    }

    public void enforceNoDataAvail() {
        if (dataAvail() > 0) {
            throw new BadParcelableException("Parcel data not fully consumed, unread size: " + dataAvail());
        }
    }

    public void writeNoException() {
        writeInt(0);
    }

    public void writeException(Exception exception) {
        int code = ParcelledObjects.codeOf(exception);
        writeInt(code);
        if (code == 0) {
            throw exception instanceof RuntimeException unchecked ? unchecked : new RuntimeException(exception);
        }
        writeString(exception.getMessage());
        writeInt(0);
    }

    public void readException() {
        int code = readInt();
        if (code != 0) {
            readException(code, readString());
        }
    }

    public void readException(int code, String message) {
        boolean hasStackTrace = readInt() > 0;
        if (hasStackTrace) {
            readString();
        }
        throw ParcelledObjects.exception(code, message);
    }

    // Single values

    public void writeInt(int value) {
        data.writeInt(value);
    }

    public int readInt() {
        return data.readInt();
    }

    public void writeLong(long value) {
        data.writeLong(value);
    }

    public long readLong() {
        return data.readLong();
    }

    public void writeFloat(float value) {
        writeInt(Float.floatToRawIntBits(value));
    }

    public float readFloat() {
        return Float.intBitsToFloat(readInt());
    }

    public void writeDouble(double value) {
        writeLong(Double.doubleToRawLongBits(value));
    }

    public double readDouble() {
        return Double.longBitsToDouble(readLong());
    }

    public void writeBoolean(boolean value) {
        writeInt(value ? 1 : 0);
    }

    public boolean readBoolean() {
        return readInt() != 0;
    }

    public void writeByte(byte value) {
        writeInt(value);
    }

    public byte readByte() {
        return (byte) readInt();
    }

    public void writeString(String value) {
        data.writeUtf16(value);
    }

    public String readString() {
        return data.readUtf16();
    }

    public void writeString8(String value) {
        data.writeUtf8(value);
    }

    public String readString8() {
        return data.readUtf8();
    }

    public void writeCharSequence(CharSequence value) {
        TextUtils.writeToParcel(value, this, 0);
    }

    public CharSequence readCharSequence() {
        return TextUtils.CHAR_SEQUENCE_CREATOR.createFromParcel(this);
    }

    public void writeSize(Size value) {
        writeInt(value.getWidth());
        writeInt(value.getHeight());
    }

    public Size readSize() {
        return new Size(readInt(), readInt());
    }

    public void writeSizeF(SizeF value) {
        value.writeToParcel(this, 0);
    }

    public SizeF readSizeF() {
        return SizeF.CREATOR.createFromParcel(this);
    }

    public void writeStrongBinder(IBinder value) {
        data.writeObject(value, BINDER_TYPE, BINDER_LENGTH);
    }

    public IBinder readStrongBinder() {
        return data.readObject(BINDER_LENGTH) instanceof IBinder binder ? binder : null;
    }

    public void writeStrongInterface(IInterface value) {
        writeStrongBinder(value == null ? null : value.asBinder());
    }

    public void writeFileDescriptor(FileDescriptor value) {
        data.writeObject(value, DESCRIPTOR_TYPE, DESCRIPTOR_LENGTH);
    }

    public ParcelFileDescriptor readFileDescriptor() {
        return data.readObject(DESCRIPTOR_LENGTH) instanceof FileDescriptor fd ? ParcelFileDescriptor.borrow(fd) : null;
    }

    public void writeBundle(Bundle value) {
        if (value == null) {
            writeInt(-1);
        } else {
            value.writeToParcel(this, 0);
        }
    }

    public Bundle readBundle() {
        return readBundle(null);
    }

    public Bundle readBundle(ClassLoader loader) {
        return fill(new Bundle(loader));
    }

    public void writePersistableBundle(PersistableBundle value) {
        if (value == null) {
            writeInt(-1);
        } else {
            value.writeToParcel(this, 0);
        }
    }

    public PersistableBundle readPersistableBundle() {
        return fill(new PersistableBundle());
    }

    public PersistableBundle readPersistableBundle(ClassLoader loader) {
        return readPersistableBundle();
    }

    private <T extends BaseBundle> T fill(T bundle) {
        int length = readInt();
        if (length < 0) {
            return null;
        }
        bundle.readEntries(this, length);
        return bundle;
    }

    // Values that say what they are

    public void writeValue(Object value) {
        ParcelType.write(this, value);
    }

    public Object readValue(ClassLoader loader) {
        return readValue(loader, Object.class, null);
    }

    <T> T readValue(ClassLoader loader, Class<T> wanted, Class<?> item) {
        ParcelType type = ParcelType.readCode(this);
        if (type.hasLength()) {
            readInt();
        }
        Object value = type == ParcelType.PARCELABLE
                ? readParcelable(loader, wanted) : type.readBody(this, loader, item);
        if (value != null && !wanted.isInstance(value)) {
            throw new BadTypeParcelableException(
                    "Unparcelled object " + value + " is not an instance of required class "
                    + wanted.getName() + " provided in the parameter");
        }
        return (T) value;
    }

    public void writeParcelable(Parcelable value, int flags) {
        if (value == null) {
            writeString(null);
        } else {
            writeParcelableCreator(value);
            value.writeToParcel(this, flags);
        }
    }

    public <T extends Parcelable> T readParcelable(ClassLoader loader) {
        return (T) readParcelable(loader, Object.class);
    }

    public <T> T readParcelable(ClassLoader loader, Class<T> type) {
        Parcelable.Creator<T> creator = readParcelableCreator(loader, type);
        if (creator instanceof Parcelable.ClassLoaderCreator<T> withLoader) {
            return withLoader.createFromParcel(this, loader);
        }
        return creator == null ? null : creator.createFromParcel(this);
    }

    public void writeParcelableCreator(Parcelable value) {
        writeString(value.getClass().getName());
    }

    public Parcelable.Creator<?> readParcelableCreator(ClassLoader loader) {
        return readParcelableCreator(loader, Object.class);
    }

    public <T> Parcelable.Creator<T> readParcelableCreator(ClassLoader loader, Class<T> type) {
        String name = readString();
        return name == null ? null : (Parcelable.Creator<T>) ParcelledObjects.creator(name, loader, type);
    }

    public <T extends Parcelable> void writeTypedObject(T value, int flags) {
        writeBoolean(value != null);
        if (value != null) {
            value.writeToParcel(this, flags);
        }
    }

    public <T> T readTypedObject(Parcelable.Creator<T> creator) {
        return readBoolean() ? creator.createFromParcel(this) : null;
    }

    public void writeSerializable(Serializable value) {
        writeString(value == null ? null : value.getClass().getName());
        if (value != null) {
            writeByteArray(ParcelledObjects.serialize(value));
        }
    }

    public Serializable readSerializable() {
        return ParcelledObjects.readSerializable(this, null, Serializable.class);
    }

    public <T> T readSerializable(ClassLoader loader, Class<T> type) {
        return ParcelledObjects.readSerializable(this, loader, type);
    }

    // Arrays of primitives

    private void writeIndexed(Object array, IntConsumer writer) {
        int length = array == null ? -1 : Array.getLength(array);
        writeInt(length);
        for (int i = 0; i < length; i++) {
            writer.accept(i);
        }
    }

    private void readIndexed(Object array, IntConsumer reader) {
        int length = readInt();
        if (length != Array.getLength(array)) {
            throw new RuntimeException("bad array lengths");
        }
        for (int i = 0; i < length; i++) {
            reader.accept(i);
        }
    }

    /** Null if that many items of that width cannot be there. */
    private <A> A create(IntFunction<A> arrays, int width, Consumer<A> reader) {
        int start = dataPosition();
        int length = readInt();
        if (length < 0 || length > dataAvail() / width) {
            return null;
        }
        A array = arrays.apply(length);
        setDataPosition(start);
        reader.accept(array);
        return array;
    }

    public void writeByteArray(byte[] values) {
        writeByteArray(values, 0, values == null ? 0 : values.length);
    }

    public void writeByteArray(byte[] values, int offset, int length) {
        if (writeLength(values, offset, length)) {
            data.writeBytes(values, offset, length);
        }
    }

    private boolean writeLength(byte[] values, int offset, int length) {
        if (values != null && (offset < 0 || length < 0 || length > values.length - offset)) {
            throw new ArrayIndexOutOfBoundsException(
                    "length=" + values.length + "; regionStart=" + offset + "; regionLength=" + length);
        }
        writeInt(values == null ? -1 : length);
        return values != null;
    }

    public byte[] createByteArray() {
        return data.readBytes(readInt());
    }

    public void readByteArray(byte[] values) {
        byte[] found = createByteArray();
        if (found == null || values == null || found.length != values.length) {
            throw new RuntimeException("bad array lengths");
        }
        System.arraycopy(found, 0, values, 0, found.length);
    }

    public void writeBlob(byte[] values) {
        writeBlob(values, 0, values == null ? 0 : values.length);
    }

    /** Always in place, which a 0 says, and never in shared memory. */
    public void writeBlob(byte[] values, int offset, int length) {
        if (writeLength(values, offset, length)) {
            writeInt(0);
            data.writeBytes(values, offset, length);
        }
    }

    public byte[] readBlob() {
        int length = readInt();
        return length < 0 || readInt() != 0 ? null : data.readBytes(length);
    }

    public void writeBooleanArray(boolean[] values) {
        writeIndexed(values, i -> writeBoolean(values[i]));
    }

    public boolean[] createBooleanArray() {
        return create(boolean[]::new, 4, this::readBooleanArray);
    }

    public void readBooleanArray(boolean[] values) {
        readIndexed(values, i -> values[i] = readBoolean());
    }

    public void writeCharArray(char[] values) {
        writeIndexed(values, i -> writeInt(values[i]));
    }

    public char[] createCharArray() {
        return create(char[]::new, 4, this::readCharArray);
    }

    public void readCharArray(char[] values) {
        readIndexed(values, i -> values[i] = (char) readInt());
    }

    void writeShortArray(short[] values) {
        writeIndexed(values, i -> writeInt(values[i]));
    }

    short[] createShortArray() {
        return create(short[]::new, 4, values -> readIndexed(values, i -> values[i] = (short) readInt()));
    }

    public void writeIntArray(int[] values) {
        writeIndexed(values, i -> writeInt(values[i]));
    }

    public int[] createIntArray() {
        return create(int[]::new, 4, this::readIntArray);
    }

    public void readIntArray(int[] values) {
        readIndexed(values, i -> values[i] = readInt());
    }

    public void writeLongArray(long[] values) {
        writeIndexed(values, i -> writeLong(values[i]));
    }

    public long[] createLongArray() {
        return create(long[]::new, 8, this::readLongArray);
    }

    public void readLongArray(long[] values) {
        readIndexed(values, i -> values[i] = readLong());
    }

    public void writeFloatArray(float[] values) {
        writeIndexed(values, i -> writeFloat(values[i]));
    }

    public float[] createFloatArray() {
        return create(float[]::new, 4, this::readFloatArray);
    }

    public void readFloatArray(float[] values) {
        readIndexed(values, i -> values[i] = readFloat());
    }

    public void writeDoubleArray(double[] values) {
        writeIndexed(values, i -> writeDouble(values[i]));
    }

    public double[] createDoubleArray() {
        return create(double[]::new, 8, this::readDoubleArray);
    }

    public void readDoubleArray(double[] values) {
        readIndexed(values, i -> values[i] = readDouble());
    }

    // Arrays of objects

    <T> void writeEach(T[] values, Consumer<T> writer) {
        writeIndexed(values, i -> writer.accept(values[i]));
    }

    <T> T[] createEach(IntFunction<T[]> arrays, Supplier<T> reader) {
        int length = readInt();
        if (length < 0) {
            return null;
        }
        T[] values = arrays.apply(length);
        Arrays.setAll(values, i -> reader.get());
        return values;
    }

    private <T> void readEach(T[] values, Supplier<T> reader) {
        readIndexed(values, i -> values[i] = reader.get());
    }

    private static <T> IntFunction<T[]> arraysOf(Class<T> type) {
        return length -> (T[]) Array.newInstance(type, length);
    }

    public void writeStringArray(String[] values) {
        writeEach(values, this::writeString);
    }

    public String[] createStringArray() {
        return createEach(String[]::new, this::readString);
    }

    public void readStringArray(String[] values) {
        readEach(values, this::readString);
    }

    public void writeBinderArray(IBinder[] values) {
        writeEach(values, this::writeStrongBinder);
    }

    public IBinder[] createBinderArray() {
        return createEach(IBinder[]::new, this::readStrongBinder);
    }

    public void readBinderArray(IBinder[] values) {
        readEach(values, this::readStrongBinder);
    }

    public <T extends IInterface> void writeInterfaceArray(T[] values) {
        writeEach(values, this::writeStrongInterface);
    }

    public <T extends IInterface> T[] createInterfaceArray(IntFunction<T[]> arrays, Function<IBinder, T> asInterface) {
        return createEach(arrays, () -> asInterface.apply(readStrongBinder()));
    }

    public <T extends IInterface> void readInterfaceArray(T[] values, Function<IBinder, T> asInterface) {
        readEach(values, () -> asInterface.apply(readStrongBinder()));
    }

    public <T extends Parcelable> void writeTypedArray(T[] values, int flags) {
        writeEach(values, value -> writeTypedObject(value, flags));
    }

    public <T> T[] createTypedArray(Parcelable.Creator<T> creator) {
        return createEach(creator::newArray, () -> readTypedObject(creator));
    }

    public <T> void readTypedArray(T[] values, Parcelable.Creator<T> creator) {
        readEach(values, () -> readTypedObject(creator));
    }

    public <T extends Parcelable> void writeParcelableArray(T[] values, int flags) {
        writeEach(values, value -> writeParcelable(value, flags));
    }

    public Parcelable[] readParcelableArray(ClassLoader loader) {
        return readParcelableArray(loader, Parcelable.class);
    }

    public <T> T[] readParcelableArray(ClassLoader loader, Class<T> type) {
        return createEach(arraysOf(type), () -> readParcelable(loader, type));
    }

    public void writeArray(Object[] values) {
        writeEach(values, this::writeValue);
    }

    public Object[] readArray(ClassLoader loader) {
        return readArray(loader, Object.class);
    }

    public <T> T[] readArray(ClassLoader loader, Class<T> type) {
        return createEach(arraysOf(type), () -> readValue(loader, type, null));
    }

    // Lists

    private <T> void writeAll(Collection<T> values, Consumer<T> writer) {
        writeInt(values == null ? -1 : values.size());
        if (values != null) {
            values.forEach(writer);
        }
    }

    private <C> C createAll(C container, Consumer<C> itemReader) {
        int count = readInt();
        for (int i = 0; i < count; i++) {
            itemReader.accept(container);
        }
        return count < 0 ? null : container;
    }

    private <T> ArrayList<T> createList(Supplier<T> reader) {
        return createAll(new ArrayList<>(), list -> list.add(reader.get()));
    }

    private static <T> List<T> replace(List<T> list, List<? extends T> values) {
        list.clear();
        if (values != null) {
            list.addAll(values);
        }
        return list;
    }

    public void writeStringList(List<String> values) {
        writeAll(values, this::writeString);
    }

    public ArrayList<String> createStringArrayList() {
        return createList(this::readString);
    }

    public void readStringList(List<String> list) {
        replace(list, createStringArrayList());
    }

    public void writeBinderList(List<IBinder> values) {
        writeAll(values, this::writeStrongBinder);
    }

    public ArrayList<IBinder> createBinderArrayList() {
        return createList(this::readStrongBinder);
    }

    public void readBinderList(List<IBinder> list) {
        replace(list, createBinderArrayList());
    }

    public <T extends IInterface> void writeInterfaceList(List<T> values) {
        writeAll(values, this::writeStrongInterface);
    }

    public <T extends IInterface> ArrayList<T> createInterfaceArrayList(Function<IBinder, T> asInterface) {
        return createList(() -> asInterface.apply(readStrongBinder()));
    }

    public <T extends IInterface> void readInterfaceList(List<T> list, Function<IBinder, T> asInterface) {
        replace(list, createInterfaceArrayList(asInterface));
    }

    public <T extends Parcelable> void writeTypedList(List<T> values) {
        writeTypedList(values, 0);
    }

    public <T extends Parcelable> void writeTypedList(List<T> values, int flags) {
        writeAll(values, value -> writeTypedObject(value, flags));
    }

    public <T> ArrayList<T> createTypedArrayList(Parcelable.Creator<T> creator) {
        return createList(() -> readTypedObject(creator));
    }

    public <T> void readTypedList(List<T> list, Parcelable.Creator<T> creator) {
        replace(list, createTypedArrayList(creator));
    }

    public <T extends Parcelable> void writeParcelableList(List<T> values, int flags) {
        writeAll(values, value -> writeParcelable(value, flags));
    }

    public <T extends Parcelable> List<T> readParcelableList(List<T> list, ClassLoader loader) {
        return replace(list, this.<T>createList(() -> readParcelable(loader)));
    }

    public <T> List<T> readParcelableList(List<T> list, ClassLoader loader, Class<? extends T> type) {
        return replace(list, this.<T>createList(() -> readParcelable(loader, type)));
    }

    public void writeList(List values) {
        this.<Object>writeAll(values, this::writeValue);
    }

    public ArrayList readArrayList(ClassLoader loader) {
        return readArrayList(loader, Object.class);
    }

    public <T> ArrayList<T> readArrayList(ClassLoader loader, Class<? extends T> type) {
        return createList(() -> readValue(loader, type, null));
    }

    public void readList(List list, ClassLoader loader) {
        readList(list, loader, Object.class);
    }

    public <T> void readList(List<? super T> list, ClassLoader loader, Class<T> type) {
        createAll(list, into -> into.add(readValue(loader, type, null)));
    }

    // Maps

    private <K, V> void writePairs(Map<K, V> map, Consumer<K> keys, Consumer<V> values) {
        writeAll(map == null ? null : map.entrySet(), entry -> {
            keys.accept(entry.getKey());
            values.accept(entry.getValue());
        });
    }

    public void writeMap(Map map) {
        this.<Object, Object>writePairs(map, this::writeValue, this::writeValue);
    }

    public HashMap readHashMap(ClassLoader loader) {
        return readHashMap(loader, Object.class, Object.class);
    }

    public <K, V> HashMap<K, V> readHashMap(ClassLoader loader, Class<? extends K> keys, Class<? extends V> values) {
        return createAll(new HashMap<>(),
                map -> map.put(readValue(loader, keys, null), readValue(loader, values, null)));
    }

    public void readMap(Map map, ClassLoader loader) {
        readMap(map, loader, Object.class, Object.class);
    }

    public <K, V> void readMap(Map<? super K, ? super V> map, ClassLoader loader, Class<K> keys, Class<V> values) {
        createAll(map, into -> into.put(readValue(loader, keys, null), readValue(loader, values, null)));
    }

    public void writeArrayMap(ArrayMap<String, Object> map) {
        writePairs(map, this::writeString, this::writeValue);
    }

    public void readArrayMap(ArrayMap<? super String, Object> map, ClassLoader loader) {
        createAll(map, into -> into.put(readString(), readValue(loader)));
    }

    public <T extends Parcelable> void writeTypedArrayMap(ArrayMap<String, T> map, int flags) {
        writePairs(map, this::writeString, value -> writeTypedObject(value, flags));
    }

    public <T extends Parcelable> ArrayMap<String, T> createTypedArrayMap(Parcelable.Creator<T> creator) {
        return createAll(new ArrayMap<>(), map -> map.put(readString(), readTypedObject(creator)));
    }

    private <T> void writeSparse(SparseArray<T> array, Consumer<T> writer) {
        int size = array == null ? -1 : array.size();
        writeInt(size);
        for (int i = 0; i < size; i++) {
            writeInt(array.keyAt(i));
            writer.accept(array.valueAt(i));
        }
    }

    public <T> void writeSparseArray(SparseArray<T> array) {
        writeSparse(array, this::writeValue);
    }

    public <T> SparseArray<T> readSparseArray(ClassLoader loader) {
        return (SparseArray<T>) readSparseArray(loader, Object.class);
    }

    public <T> SparseArray<T> readSparseArray(ClassLoader loader, Class<? extends T> type) {
        return createAll(new SparseArray<>(), array -> array.put(readInt(), readValue(loader, type, null)));
    }

    public <T extends Parcelable> void writeTypedSparseArray(SparseArray<T> array, int flags) {
        writeSparse(array, value -> writeTypedObject(value, flags));
    }

    public <T extends Parcelable> SparseArray<T> createTypedSparseArray(Parcelable.Creator<T> creator) {
        return createAll(new SparseArray<>(), array -> array.put(readInt(), readTypedObject(creator)));
    }

    public void writeSparseBooleanArray(SparseBooleanArray array) {
        int size = array == null ? -1 : array.size();
        writeInt(size);
        for (int i = 0; i < size; i++) {
            writeInt(array.keyAt(i));
            writeBoolean(array.valueAt(i));
        }
    }

    public SparseBooleanArray readSparseBooleanArray() {
        return createAll(new SparseBooleanArray(), array -> array.put(readInt(), readByte() == 1));
    }
}
