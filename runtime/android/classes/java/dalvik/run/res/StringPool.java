package dalvik.run.res;

import android.util.TypedValue;

/** Strings by number. Each is decoded when it is asked for, so one that is false spoils no other. */
final class StringPool {
    private static final int IS_UTF8 = 0x100;
    private static final int END_OF_SPANS = -1;

    private final Chunk chunk;
    private final int count;
    private final boolean isUtf8;

    StringPool(Chunk chunk) {
        this.chunk = chunk;
        count = chunk.i32(8);
        isUtf8 = (chunk.i32(16) & IS_UTF8) != 0;
    }

    /** Null if there is no such string, or it does not lie in the pool. */
    String string(int index) {
        long slot = chunk.headerSize() + 4L * index;
        if (index < 0 || index >= count || !chunk.holds(slot, 4)) {
            return null;
        }
        long at = Integer.toUnsignedLong(chunk.i32(20)) + Integer.toUnsignedLong(chunk.i32((int) slot));
        if (!chunk.holds(at, isUtf8 ? 3 : 4)) {
            return null;
        }
        return isUtf8 ? utf8At((int) at) : utf16At((int) at & ~1);
    }

    /** With its spans, if it was written with markup. */
    CharSequence text(int index) {
        String plain = string(index);
        if (plain == null || index >= chunk.i32(12)) {
            return plain;
        }
        Markup styled = new Markup(plain);
        int at = chunk.i32(24) + chunk.i32(chunk.headerSize() + 4 * (count + index));
        for (; chunk.holds(at, 12) && chunk.i32(at) != END_OF_SPANS; at += 12) {
            styled.mark(string(chunk.i32(at)), chunk.i32(at + 4), chunk.i32(at + 8) + 1);
        }
        return styled.finish();
    }

    /** The length in characters comes first, and then that in bytes. Each takes a second byte if its top bit is set. */
    private String utf8At(int at) {
        at += chunk.u8(at) < 0x80 ? 1 : 2;
        int length = chunk.u8(at++);
        if (length >= 0x80 && chunk.holds(at, 1)) {
            length = (length & 0x7f) << 8 | chunk.u8(at++);
        }
        // The first aapt wrote only the low 15 bits of a length, and the terminator tells the rest.
        while (chunk.holds(at, length + 1L) && chunk.u8(at + length) != 0) {
            length += 0x8000;
        }
        return chunk.holds(at, length + 1L) ? chunk.utf8(at, length) : null;
    }

    private String utf16At(int at) {
        int length = chunk.u16(at);
        at += 2;
        if (length >= 0x8000) {
            length = (length & 0x7fff) << 16 | chunk.u16(at);
            at += 2;
        }
        return chunk.holds(at, 2L * length) ? chunk.utf16(at, length) : null;
    }

    TypedValue value(int type, int data, int cookie) {
        TypedValue value = new TypedValue();
        value.type = type == TypedValue.TYPE_DYNAMIC_REFERENCE ? TypedValue.TYPE_REFERENCE
                : type == TypedValue.TYPE_DYNAMIC_ATTRIBUTE ? TypedValue.TYPE_ATTRIBUTE : type;
        value.data = data;
        value.assetCookie = cookie;
        value.string = type == TypedValue.TYPE_STRING ? text(data) : null;
        return value;
    }
}
