package android.os;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;

/** What a parcel holds by naming its class: parcelables, serializables and exceptions. */
final class ParcelledObjects {
    private static final String PROTOCOL = "Parcelable protocol requires ";
    /** The first has the code -1, and so on down. */
    private static final List<Class<?>> EXCEPTIONS = List.of(
            SecurityException.class, BadParcelableException.class, IllegalArgumentException.class,
            NullPointerException.class, IllegalStateException.class, NetworkOnMainThreadException.class,
            UnsupportedOperationException.class);

    private ParcelledObjects() {}

    static Parcelable.Creator<?> creator(String name, ClassLoader loader, Class<?> wanted) {
        String noCreator = "Parcelable.Creator object called CREATOR on class " + name;
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (!Parcelable.class.isAssignableFrom(type)) {
                throw new BadParcelableException(PROTOCOL + "subclassing from Parcelable on class " + name);
            }
            requireSubclass("Parcelable creator ", type, wanted);
            Field field = type.getField("CREATOR");
            if (!Modifier.isStatic(field.getModifiers())) {
                throw new BadParcelableException(PROTOCOL + "the CREATOR object to be static on class " + name);
            }
            if (!Parcelable.Creator.class.isAssignableFrom(field.getType())) {
                throw new BadParcelableException(PROTOCOL + "a " + noCreator);
            }
            // Android asks only that the field be public, and not its class too.
            field.setAccessible(true);
            if (field.get(null) instanceof Parcelable.Creator<?> creator) {
                return creator;
            }
            throw new BadParcelableException(PROTOCOL + "a non-null " + noCreator);
        } catch (ClassNotFoundException | IllegalAccessException cause) {
            throw new BadParcelableException(cause.getClass().getSimpleName() + " when unmarshalling: " + name, cause);
        } catch (NoSuchFieldException cause) {
            throw new BadParcelableException(PROTOCOL + "a " + noCreator, cause);
        }
    }

    private static void requireSubclass(String what, Class<?> type, Class<?> wanted) {
        if (!wanted.isAssignableFrom(type)) {
            throw new BadTypeParcelableException(what + type.getName() + " is not a subclass of required class "
                    + wanted.getName() + " provided in the parameter");
        }
    }

    static byte[] serialize(Serializable value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException cause) {
            throw failure("IOException writing serializable", value.getClass().getName(), cause);
        }
        return bytes.toByteArray();
    }

    /** With no loader, classes are looked for as serialization does by itself. */
    static <T> T readSerializable(Parcel in, ClassLoader loader, Class<T> wanted) {
        String name = in.readString();
        if (name == null) {
            return null;
        }
        try {
            if (loader != null && wanted != Object.class) {
                requireSubclass("Serializable object ", Class.forName(name, false, loader), wanted);
            }
            Object value = new ObjectInputStream(new ByteArrayInputStream(in.createByteArray())) {
                @Override
                protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
                    return loader == null ? super.resolveClass(type) : Class.forName(type.getName(), false, loader);
                }
            }.readObject();
            if (value != null) {
                requireSubclass("Serializable object ", value.getClass(), wanted);
            }
            return wanted.cast(value);
        } catch (IOException cause) {
            throw failure("IOException reading a Serializable", name, cause);
        } catch (ClassNotFoundException cause) {
            throw failure("ClassNotFoundException reading a Serializable", name, cause);
        }
    }

    private static BadParcelableException failure(String what, String name, Exception cause) {
        return new BadParcelableException("Parcelable encountered " + what + " object (name = " + name + ")", cause);
    }

    /** 0 for one that cannot be sent. */
    static int codeOf(Exception exception) {
        for (int i = 0; i < EXCEPTIONS.size(); i++) {
            if (EXCEPTIONS.get(i).isInstance(exception)) {
                return ~i;
            }
        }
        return 0;
    }

    static RuntimeException exception(int code, String message) {
        return switch (code) {
            case -1 -> new SecurityException(message);
            case -2 -> new BadParcelableException(message);
            case -3 -> new IllegalArgumentException(message);
            case -4 -> new NullPointerException(message);
            case -5 -> new IllegalStateException(message);
            case -6 -> new NetworkOnMainThreadException();
            case -7 -> new UnsupportedOperationException(message);
            default -> new RuntimeException("Unknown exception code: " + code + " msg " + message);
        };
    }
}
