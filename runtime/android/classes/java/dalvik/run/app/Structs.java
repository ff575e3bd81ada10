package dalvik.run.app;

import android.os.Parcel;
import android.os.Parcelable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Copies and parcels the framework's classes that are only a bundle of fields, such as {@code PackageInfo}. It is for
 * classes of the library with a public constructor that takes nothing.
 */
public final class Structs {
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> holder = type; holder != null; holder = holder.getSuperclass()) {
                for (Field field : holder.getName().startsWith("android.")
                        ? holder.getDeclaredFields() : new Field[0]) {
                    if (holder.getClassLoader() == null && !Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            }
            return fields;
        }
    };

    private Structs() {}

    /** Copies the fields that {@code type} has. */
    public static <T> void copy(Class<T> type, T from, T to) {
        for (Field field : FIELDS.get(type)) {
            set(field, to, get(field, from));
        }
    }

    public static void write(Object struct, Parcel parcel) {
        for (Field field : FIELDS.get(struct.getClass())) {
            parcel.writeValue(get(field, struct));
        }
    }

    public static <T> Parcelable.Creator<T> creator(Class<T> type) {
        return new Parcelable.Creator<>() {
            @Override
            public T createFromParcel(Parcel parcel) {
                T struct = blank(type);
                for (Field field : FIELDS.get(type)) {
                    set(field, struct, asTypeOf(field, parcel.readValue(null)));
                }
                return struct;
            }

            @Override
            @SuppressWarnings("unchecked")
            public T[] newArray(int size) {
                return (T[]) Array.newInstance(type, size);
            }
        };
    }

    /** A parcel forgets the type of an array of parcelables. */
    private static Object asTypeOf(Field field, Object value) {
        return value instanceof Object[] array
                ? Arrays.copyOf(array, array.length, field.getType().asSubclass(Object[].class)) : value;
    }

    private static <T> T blank(Class<T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static Object get(Field field, Object struct) {
        try {
            return field.get(struct);
        } catch (IllegalAccessException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static void set(Field field, Object struct, Object value) {
        try {
            field.set(struct, value);
        } catch (IllegalAccessException impossible) {
            throw new InternalError(impossible);
        }
    }
}
