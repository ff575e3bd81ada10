package android.os;

import android.util.Size;
import android.util.SizeF;
import android.util.SparseArray;
import android.util.SparseBooleanArray;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** The types that {@link Parcel#writeValue} knows, with their codes. A value has the first that fits it. */
enum ParcelType {
    NULL(-1, Void.class),
    STRING(0, String.class),
    INTEGER(1, Integer.class),
    MAP(2, Map.class),
    BUNDLE(3, Bundle.class),
    PERSISTABLE_BUNDLE(25, PersistableBundle.class),
    SIZE_F(27, SizeF.class),
    PARCELABLE(4, Parcelable.class),
    SHORT(5, Short.class),
    LONG(6, Long.class),
    FLOAT(7, Float.class),
    DOUBLE(8, Double.class),
    BOOLEAN(9, Boolean.class),
    TEXT(10, CharSequence.class),
    LIST(11, List.class),
    SPARSE_ARRAY(12, SparseArray.class),
    BYTES(13, byte[].class),
    STRINGS(14, String[].class),
    TEXTS(24, CharSequence[].class),
    BINDER(15, IBinder.class),
    PARCELABLES(16, Parcelable[].class),
    OBJECTS(17, Object[].class),
    INTS(18, int[].class),
    LONGS(19, long[].class),
    BYTE(20, Byte.class),
    BOOLEANS(23, boolean[].class),
    SIZE(26, Size.class),
    DOUBLES(28, double[].class),
    CHAR(29, Character.class),
    SHORTS(30, short[].class),
    CHARS(31, char[].class),
    FLOATS(32, float[].class),
    SERIALIZABLE(21, Serializable.class),
    /** Only ever read. */
    SPARSE_BOOLEANS(22, Void.class);

    private static final ParcelType[] ALL = values();

    private final int code;
    private final Class<?> type;

    ParcelType(int code, Class<?> type) {
        this.code = code;
        this.type = type;
    }

    private static ParcelType of(Object value) {
        if (value == null) {
            return NULL;
        }
        for (ParcelType candidate : ALL) {
            if (candidate == OBJECTS ? value.getClass() == Object[].class : candidate.type.isInstance(value)) {
                return candidate;
            }
        }
        throw new IllegalArgumentException("Parcel: unknown type for value " + value);
    }

    static ParcelType readCode(Parcel in) {
        int code = in.readInt();
        for (ParcelType candidate : ALL) {
            if (candidate.code == code) {
                return candidate;
            }
        }
        throw new BadParcelableException(
                "Parcel " + in + ": Unmarshalling unknown type code " + code + " at offset " + (in.dataPosition() - 4));
    }

    /** Whatever may hold an app's class says how long it is, so that a bundle can put off reading it. */
    boolean hasLength() {
        return switch (this) {
            case MAP, PARCELABLE, LIST, SPARSE_ARRAY, PARCELABLES, OBJECTS, SERIALIZABLE -> true;
            default -> false;
        };
    }

    static void write(Parcel out, Object value) {
        ParcelType type = of(value);
        out.writeInt(type.code);
        if (type.hasLength()) {
            int lengthAt = out.dataPosition();
            out.writeInt(-1);
            type.writeBody(out, value);
            out.patchInt(lengthAt, out.dataPosition() - lengthAt - Integer.BYTES);
        } else {
            type.writeBody(out, value);
        }
    }

    private void writeBody(Parcel out, Object value) {
        switch (this) {
            case NULL -> {}
            case STRING -> out.writeString((String) value);
            case INTEGER, SHORT, BYTE -> out.writeInt(((Number) value).intValue());
            case MAP -> out.writeMap((Map<?, ?>) value);
            case BUNDLE, PERSISTABLE_BUNDLE, SIZE_F -> ((Parcelable) value).writeToParcel(out, 0);
            case PARCELABLE -> out.writeParcelable((Parcelable) value, 0);
            case LONG -> out.writeLong((Long) value);
            case FLOAT -> out.writeFloat((Float) value);
            case DOUBLE -> out.writeDouble((Double) value);
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case TEXT -> out.writeCharSequence((CharSequence) value);
            case LIST -> out.writeList((List<?>) value);
            case SPARSE_ARRAY -> out.writeSparseArray((SparseArray<?>) value);
            case BYTES -> out.writeByteArray((byte[]) value);
            case STRINGS -> out.writeStringArray((String[]) value);
            case TEXTS -> out.writeEach((CharSequence[]) value, out::writeCharSequence);
            case BINDER -> out.writeStrongBinder((IBinder) value);
            case PARCELABLES -> out.writeParcelableArray((Parcelable[]) value, 0);
            case OBJECTS -> out.writeArray((Object[]) value);
            case INTS -> out.writeIntArray((int[]) value);
            case LONGS -> out.writeLongArray((long[]) value);
            case BOOLEANS -> out.writeBooleanArray((boolean[]) value);
            case SIZE -> out.writeSize((Size) value);
            case DOUBLES -> out.writeDoubleArray((double[]) value);
            case CHAR -> out.writeInt((Character) value);
            case SHORTS -> out.writeShortArray((short[]) value);
            case CHARS -> out.writeCharArray((char[]) value);
            case FLOATS -> out.writeFloatArray((float[]) value);
            case SERIALIZABLE -> out.writeSerializable((Serializable) value);
            case SPARSE_BOOLEANS -> out.writeSparseBooleanArray((SparseBooleanArray) value);
        }
    }

    /** {@code item} is the class of a container's items, or null for any. */
    Object readBody(Parcel in, ClassLoader loader, Class<?> item) {
        return switch (this) {
            case NULL -> null;
            case STRING -> in.readString();
            case INTEGER -> in.readInt();
            case MAP -> in.readHashMap(loader);
            case BUNDLE -> in.readBundle(loader);
            case PERSISTABLE_BUNDLE -> in.readPersistableBundle(loader);
            case SIZE_F -> in.readSizeF();
            case PARCELABLE -> in.readParcelable(loader);
            case SHORT -> (short) in.readInt();
            case LONG -> in.readLong();
            case FLOAT -> in.readFloat();
            case DOUBLE -> in.readDouble();
            case BOOLEAN -> in.readInt() == 1;
            case TEXT -> in.readCharSequence();
            case LIST -> in.readArrayList(loader, item == null ? Object.class : item);
            case SPARSE_ARRAY -> in.readSparseArray(loader, item == null ? Object.class : item);
            case BYTES -> in.createByteArray();
            case STRINGS -> in.createStringArray();
            case TEXTS -> in.createEach(CharSequence[]::new, in::readCharSequence);
            case BINDER -> in.readStrongBinder();
            case PARCELABLES -> item == null ? in.readParcelableArray(loader) : in.readParcelableArray(loader, item);
            case OBJECTS -> item == null ? in.readArray(loader) : in.readArray(loader, item);
            case INTS -> in.createIntArray();
            case LONGS -> in.createLongArray();
            case BYTE -> in.readByte();
            case BOOLEANS -> in.createBooleanArray();
            case SIZE -> in.readSize();
            case DOUBLES -> in.createDoubleArray();
            case CHAR -> (char) in.readInt();
            case SHORTS -> in.createShortArray();
            case CHARS -> in.createCharArray();
            case FLOATS -> in.createFloatArray();
            case SERIALIZABLE -> ParcelledObjects.readSerializable(in, loader, Object.class);
            case SPARSE_BOOLEANS -> in.readSparseBooleanArray();
        };
    }
}
