package dalvik.run;

/** The fields that the program's classes declare in one kind of object, by offset. */
final class OwnFields {
    /** The parts of a kind. The VM sets one more bit for a field that compiled code takes to be constant. */
    static final int SIZE = 0x0f, BOOLEAN = 0x10, REFERENCE = 0x20;

    private static final Cache OF_INSTANCES = new Cache(false), OF_STATICS = new Cache(true);

    private final byte[] kinds;

    /** Each is loaded by the first store, since an app may lack the types of fields that it never uses. */
    private final Class<?>[] types;

    private OwnFields(byte[] kinds) {
        this.kinds = kinds;
        types = new Class<?>[kinds.length];
    }

    private static final class Cache extends ClassValue<OwnFields> {
        private final boolean areStatic;

        Cache(boolean areStatic) {
            this.areStatic = areStatic;
        }

        @Override
        protected OwnFields computeValue(Class<?> type) {
            return new OwnFields(kinds(type, areStatic));
        }
    }

    /** 0 if no such field starts there. */
    static int kindAt(Object holder, long offset) {
        return holder == null ? 0 : of(holder).kindAt(offset);
    }

    /** Whether a reference field starts there, and may be set to the value. */
    static boolean takes(Object holder, long offset, Object value) {
        OwnFields fields = holder == null ? null : of(holder);
        if (fields == null || fields.kindAt(offset) != REFERENCE) {
            return false;
        }
        return value == null || fields.typeAt(holder, (int) offset).isInstance(value);
    }

    /** Static fields are in the {@code Class} object. */
    private static OwnFields of(Object holder) {
        return holder instanceof Class<?> type ? OF_STATICS.get(type) : OF_INSTANCES.get(holder.getClass());
    }

    private int kindAt(long offset) {
        return offset >= 0 && offset < kinds.length ? kinds[(int) offset] : 0;
    }

    private Class<?> typeAt(Object holder, int offset) {
        Class<?> known = types[offset];
        if (known == null) {
            known = holder instanceof Class<?> type ? typeAt(type, true, offset) : typeAt(holder.getClass(), false, offset);
            types[offset] = known;
        }
        return known;
    }

    private static native byte[] kinds(Class<?> type, boolean areStatic);

    private static native Class<?> typeAt(Class<?> type, boolean isStatic, int offset);
}
