package dalvik.run.res;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A part of a compiled XML file or of {@code resources.arsc}: its type, the size of its header, its whole size, and
 * then fields or further chunks. Offsets are from its start, and one that leaves it is reported as damage.
 */
final class Chunk {
    static final int STRING_POOL = 0x001;

    private static final int SMALLEST = 8;

    private final byte[] file;
    private final String origin;
    private final int start;
    final int size;

    private Chunk(byte[] file, String origin, int start, int size) {
        this.file = file;
        this.origin = origin;
        this.start = start;
        this.size = size;
    }

    /** Its type is not looked at, and bytes after it are ignored. Android allows both, so obfuscators use both. */
    static Chunk ofFile(byte[] file, String origin) {
        return new Chunk(file, origin, 0, file.length).childAt(0);
    }

    int type() {
        return u16(0);
    }

    int headerSize() {
        return u16(2);
    }

    Chunk childAt(int offset) {
        if (offset < 0 || offset > size - SMALLEST) {
            throw damage("it is cut short at byte " + (start + size));
        }
        int header = u16(offset + 2);
        long declared = Integer.toUnsignedLong(i32(offset + 4));
        if (header < SMALLEST || header > declared || declared > size - offset) {
            throw damage("the chunk at byte " + (start + offset) + " declares a header of " + header + " and a size of "
                    + declared + " bytes, where " + (size - offset) + " are left");
        }
        return new Chunk(file, origin, start + offset, (int) declared);
    }

    /** As on Android, one that claims more than is left ends the list, and is no error. */
    List<Chunk> children() {
        List<Chunk> all = new ArrayList<>();
        int offset = headerSize();
        while (holds(offset, SMALLEST) && holds(offset, Integer.toUnsignedLong(i32(offset + 4)))) {
            Chunk child = childAt(offset);
            all.add(child);
            offset += child.size;
        }
        return all;
    }

    boolean holds(long offset, long length) {
        return offset >= 0 && length >= 0 && offset + length <= size;
    }

    int u8(int offset) {
        require(offset, 1);
        return file[start + offset] & 0xff;
    }

    int u16(int offset) {
        return u8(offset) | u8(offset + 1) << 8;
    }

    int i32(int offset) {
        return u16(offset) | u16(offset + 2) << 16;
    }

    String utf8(int offset, int length) {
        require(offset, length);
        return new String(file, start + offset, length, StandardCharsets.UTF_8);
    }

    /** Half a surrogate pair is kept, since an encrypted string may have one. */
    String utf16(int offset, int units) {
        require(offset, 2L * units);
        char[] text = new char[units];
        for (int i = 0; i < units; i++) {
            text[i] = (char) u16(offset + 2 * i);
        }
        return new String(text);
    }

    void require(long offset, long length) {
        if (!holds(offset, length)) {
            throw damage("the chunk at byte " + start + " refers beyond its " + size + " bytes");
        }
    }

    IllegalStateException damage(String cause) {
        return new IllegalStateException(origin + " is damaged: " + cause);
    }
}
