package dalvik.run.res;

import android.util.TypedValue;
import java.util.HashMap;
import java.util.Map;

/** The entries of one type for one configuration, such as the strings in Finnish. */
final class Variant {
    private static final int IS_SPARSE = 1, HAS_SHORT_OFFSETS = 2;
    private static final int IS_BAG = 1, IS_COMPACT = 8;
    private static final int BAG_ITEM_SIZE = 12;
    private static final int NONE = -1;

    final String packageName;
    final String typeName;
    final Qualifiers qualifiers;
    private final Chunk chunk;
    private final int prefix;
    private final StringPool keys;
    private final StringPool values;
    private Map<String, Integer> idsByName;

    Variant(Chunk chunk, int prefix, String packageName, String typeName, StringPool keys, StringPool values) {
        this.chunk = chunk;
        this.prefix = prefix;
        this.packageName = packageName;
        this.typeName = typeName;
        this.keys = keys;
        this.values = values;
        qualifiers = new Qualifiers(chunk, 20);
    }

    /** Where the entry is, or a negative number if this configuration has none that lies in the chunk. */
    int find(int id) {
        long offset = offsetOf(id & 0xffff);
        long at = Integer.toUnsignedLong(chunk.i32(16)) + offset;
        return offset != NONE && chunk.holds(at, 8) ? (int) at : NONE;
    }

    private long offsetOf(int index) {
        int slots = chunk.headerSize();
        if ((chunk.u8(9) & IS_SPARSE) != 0) {
            for (int low = 0, high = slotCount() - 1; low <= high; ) {
                int middle = low + high >>> 1;
                int found = chunk.u16(slots + 4 * middle);
                if (found == index) {
                    return 4L * chunk.u16(slots + 4 * middle + 2);
                }
                low = found < index ? middle + 1 : low;
                high = found < index ? high : middle - 1;
            }
            return NONE;
        }
        if (index >= slotCount()) {
            return NONE;
        }
        if ((chunk.u8(9) & HAS_SHORT_OFFSETS) != 0) {
            int words = chunk.u16(slots + 2 * index);
            return words == 0xffff ? NONE : 4L * words;
        }
        int offset = chunk.i32(slots + 4 * index);
        return offset < 0 ? NONE : offset;
    }

    private int slotCount() {
        return (int) Math.min(Integer.toUnsignedLong(chunk.i32(12)), 0x10000);
    }

    private boolean isCompact(int entry) {
        return (chunk.u16(entry + 2) & IS_COMPACT) != 0;
    }

    private boolean isBag(int entry) {
        return !isCompact(entry) && (chunk.u16(entry + 2) & IS_BAG) != 0;
    }

    String name(int entry) {
        return keys.string(isCompact(entry) ? chunk.u16(entry) : chunk.i32(entry + 4));
    }

    /** 0 if no entry has that name. */
    synchronized int idOf(String name) {
        if (idsByName == null) {
            Map<String, Integer> ids = new HashMap<>();
            boolean isSparse = (chunk.u8(9) & IS_SPARSE) != 0;
            for (int slot = 0; slot < slotCount(); slot++) {
                int id = prefix << 16 | (isSparse ? chunk.u16(chunk.headerSize() + 4 * slot) : slot);
                int entry = find(id);
                if (entry >= 0) {
                    ids.putIfAbsent(name(entry), id);
                }
            }
            idsByName = ids;
        }
        return idsByName.getOrDefault(name, 0);
    }

    /** As on Android, the value of a bag is a reference to itself. */
    TypedValue value(int entry, int id, int cookie) {
        TypedValue value = isBag(entry) ? values.value(TypedValue.TYPE_REFERENCE, id, cookie)
                : isCompact(entry) ? values.value(chunk.u8(entry + 3), chunk.i32(entry + 4), cookie)
                : valueAt(entry + chunk.u16(entry), cookie);
        value.resourceId = id;
        value.density = qualifiers.density;
        return value;
    }

    /** Null if the entry is a single value. */
    Bag bag(int entry, int cookie) {
        if (!isBag(entry)) {
            return null;
        }
        int first = entry + chunk.u16(entry);
        int count = chunk.i32(entry + 12);
        chunk.require(first, BAG_ITEM_SIZE * Integer.toUnsignedLong(count));
        Bag bag = new Bag(chunk.i32(entry + 8), new int[count], new TypedValue[count]);
        for (int i = 0; i < count; i++) {
            bag.keys()[i] = chunk.i32(first + BAG_ITEM_SIZE * i);
            bag.values()[i] = valueAt(first + BAG_ITEM_SIZE * i + 4, cookie);
        }
        return bag;
    }

    private TypedValue valueAt(int at, int cookie) {
        return values.value(chunk.u8(at + 3), chunk.i32(at + 4), cookie);
    }
}
