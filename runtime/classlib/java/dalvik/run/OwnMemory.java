package dalvik.run;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.ReflectionFactory;

/**
 * What {@code sun.misc.Unsafe} may do in the sandbox: reach the elements of arrays, and the fields that the program's
 * classes declare, as values of their types. Each check returns or throws {@code SecurityException}.
 */
public final class OwnMemory {
    /** The same for arrays of every type. */
    private static final int ELEMENTS = Unsafe.ARRAY_BYTE_BASE_OFFSET;

    private static final int REFERENCE_SIZE = Unsafe.ARRAY_OBJECT_INDEX_SCALE;

    private OwnMemory() {}

    public static void read(Object holder, long offset, int size) {
        if (!spans(holder, offset, size) && (OwnFields.kindAt(holder, offset) & OwnFields.SIZE) != size) {
            throw refusal(holder, offset);
        }
    }

    /** Compiled code counts on a boolean being 0 or 1, so no number goes into one. */
    public static void write(Object holder, long offset, int size) {
        if (!spansNumbers(holder, offset, size) && OwnFields.kindAt(holder, offset) != size) {
            throw refusal(holder, offset);
        }
    }

    public static void writeBoolean(Object holder, long offset) {
        if (!spans(holder, offset, 1) && (OwnFields.kindAt(holder, offset) & ~OwnFields.BOOLEAN) != 1) {
            throw refusal(holder, offset);
        }
    }

    public static void readAtomically(Object holder, long offset, int size) {
        requireAligned(holder, offset, size);
        read(holder, offset, size);
    }

    public static void writeAtomically(Object holder, long offset, int size) {
        requireAligned(holder, offset, size);
        write(holder, offset, size);
    }

    public static void readReference(Object holder, long offset) {
        boolean isAllowed = holder instanceof Object[] array
                ? hasElement(array, offset)
                : (OwnFields.kindAt(holder, offset) & OwnFields.REFERENCE) != 0;
        if (!isAllowed) {
            throw refusal(holder, offset);
        }
    }

    public static void writeReference(Object holder, long offset, Object value) {
        boolean isAllowed = holder instanceof Object[] array
                ? hasElement(array, offset) && (value == null || array.getClass().getComponentType().isInstance(value))
                : OwnFields.takes(holder, offset, value);
        if (!isAllowed) {
            throw refusal(holder, offset);
        }
    }

    public static void fill(Object holder, long offset, long bytes) {
        if (!spansNumbers(holder, offset, bytes)) {
            throw refusal(holder, offset);
        }
    }

    public static void copy(Object source, long from, Object target, long to, long bytes) {
        if (!spans(source, from, bytes)) {
            throw refusal(source, from);
        }
        if (!(source instanceof boolean[] ? spans(target, to, bytes) : spansNumbers(target, to, bytes))) {
            throw refusal(target, to);
        }
    }

    public static void refuseAddress() {
        throw refusal(null, 0);
    }

    /**
     * An object that none of the program's constructors has run on. Natives rely on what the library's set up, so the
     * nearest library class gets the constructor that any subclass could call.
     */
    public static Object allocate(Class<?> type) throws InstantiationException {
        Class<?> library = type;
        while (library != null && library.getClassLoader() != null) {
            library = library.getSuperclass();
        }
        if (library == null || library == Object.class || Modifier.isAbstract(type.getModifiers())) {
            return Unsafe.getUnsafe().allocateInstance(type);
        }
        Constructor<?> inherited = library == type ? null : constructorForSubclasses(library);
        if (inherited == null) {
            throw Sandbox.denial("an instance of " + type.getName() + " that is not constructed");
        }
        try {
            return ReflectionFactory.getReflectionFactory().newConstructorForSerialization(type, inherited).newInstance();
        } catch (InvocationTargetException | IllegalAccessException failure) {
            throw (InstantiationException) new InstantiationException(type.getName()).initCause(failure);
        }
    }

    private static Constructor<?> constructorForSubclasses(Class<?> library) {
        for (Constructor<?> constructor : library.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0 && (constructor.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0) {
                return constructor;
            }
        }
        return null;
    }

    private static void requireAligned(Object holder, long offset, int size) {
        if ((offset & size - 1) != 0) {
            throw refusal(holder, offset);
        }
    }

    private static boolean hasElement(Object[] array, long offset) {
        return (offset & REFERENCE_SIZE - 1) == 0 && isWithin(offset, REFERENCE_SIZE, (long) array.length * REFERENCE_SIZE);
    }

    private static boolean spansNumbers(Object holder, long offset, long bytes) {
        return !(holder instanceof boolean[]) && spans(holder, offset, bytes);
    }

    /** Whether those bytes are all among the elements of an array of primitives. */
    private static boolean spans(Object holder, long offset, long bytes) {
        if (holder instanceof byte[] array) {
            return isWithin(offset, bytes, array.length);
        }
        int size = holder instanceof long[] || holder instanceof double[] ? 8
                : holder instanceof int[] || holder instanceof float[] ? 4
                : holder instanceof char[] || holder instanceof short[] ? 2
                : holder instanceof boolean[] ? 1 : 0;
        return size != 0 && isWithin(offset, bytes, (long) Array.getLength(holder) * size);
    }

    private static boolean isWithin(long offset, long bytes, long available) {
        return offset >= ELEMENTS && bytes >= 0 && offset - ELEMENTS <= available - bytes;
    }

    private static SecurityException refusal(Object holder, long offset) {
        return Sandbox.denial(holder == null
                ? "raw memory"
                : "offset " + offset + " of a " + holder.getClass().getTypeName() + ", which is no place of the program's for such a value");
    }
}
