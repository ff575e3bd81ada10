package android.os;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A parcel's bytes: little-endian, with everything padded to four. Reading past the end gives zero or null, and does
 * not move. Binders and file descriptors have no bytes of their own, so they are kept aside by their position.
 */
final class ParcelBuffer {
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private int size;
    private int position;
    private final NavigableMap<Integer, Object> objects = new TreeMap<>();

    int size() {
        return Math.max(size, position);
    }

    int position() {
        return position;
    }

    int available() {
        return size() - position;
    }

    int capacity() {
        return bytes.capacity();
    }

    void moveTo(int target) {
        if (target < 0) {
            throw new IllegalArgumentException("Negative parcel position " + target);
        }
        position = target;
    }

    void resize(int newSize) {
        reserve(newSize);
        if (newSize < size) {
            Arrays.fill(bytes.array(), newSize, size, (byte) 0);
        }
        objects.tailMap(newSize).clear();
        size = newSize;
        position = Math.min(position, size);
    }

    void reserve(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("Negative parcel size " + capacity);
        }
        if (capacity > capacity()) {
            bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), capacity)).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    /** Moves past room for that many bytes, and returns where it starts. */
    private int claim(int length) {
        int start = position;
        int end = Math.addExact(start, padded(length));
        if (end > capacity()) {
            reserve(Math.max(end, Math.max(128, end + end / 2)));
        }
        Arrays.fill(bytes.array(), start, end, (byte) 0);
        position = end;
        size = Math.max(size, end);
        return start;
    }

    /** Moves past that many bytes, and returns where they start; or -1 if they are not there. */
    private int take(long length) {
        if (length < 0 || (length + 3 & ~3) > size - position) {
            return -1;
        }
        int start = position;
        position += padded((int) length);
        return start;
    }

    private static int padded(int length) {
        return length + 3 & ~3;
    }

    void writeInt(int value) {
        int at = claim(Integer.BYTES);
        bytes.putInt(at, value);
    }

    int readInt() {
        int at = take(Integer.BYTES);
        return at < 0 ? 0 : bytes.getInt(at);
    }

    void writeLong(long value) {
        int at = claim(Long.BYTES);
        bytes.putLong(at, value);
    }

    long readLong() {
        int at = take(Long.BYTES);
        return at < 0 ? 0 : bytes.getLong(at);
    }

    void writeBytes(byte[] from, int offset, int length) {
        int at = claim(length);
        bytes.put(at, from, offset, length);
    }

    byte[] readBytes(int length) {
        int at = take(length);
        return at < 0 ? null : Arrays.copyOfRange(bytes.array(), at, at + length);
    }

    void writeUtf16(String text) {
        writeInt(text == null ? -1 : text.length());
        if (text != null) {
            int at = claim(Character.BYTES * (text.length() + 1));
            for (int i = 0; i < text.length(); i++) {
                bytes.putChar(at + Character.BYTES * i, text.charAt(i));
            }
        }
    }

    String readUtf16() {
        int length = readInt();
        int at = length < 0 ? -1 : take(Character.BYTES * (length + 1L));
        if (at < 0 || bytes.getChar(at + Character.BYTES * length) != 0) {
            return null;
        }
        return bytes.slice(at, Character.BYTES * length).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
    }

    void writeUtf8(String text) {
        byte[] encoded = text == null ? null : text.getBytes(StandardCharsets.UTF_8);
        writeInt(encoded == null ? -1 : encoded.length);
        if (encoded != null) {
            int at = claim(encoded.length + 1);
            bytes.put(at, encoded);
        }
    }

    String readUtf8() {
        int length = readInt();
        int at = length < 0 ? -1 : take(length + 1L);
        if (at < 0 || bytes.get(at + length) != 0) {
            return null;
        }
        return new String(bytes.array(), at, length, StandardCharsets.UTF_8);
    }

    void writeObject(Object object, int type, int length) {
        int at = claim(length);
        bytes.putInt(at, type);
        if (object == null) {
            objects.remove(at);
        } else {
            objects.put(at, object);
        }
    }

    Object readObject(int length) {
        return objects.get(take(length));
    }

    boolean holds(Class<?> kind, int offset, int length) {
        return objects.subMap(offset, offset + length).values().stream().anyMatch(kind::isInstance);
    }

    void append(ParcelBuffer from, int offset, int length) {
        if (offset < 0 || length < 0 || length > from.size - offset) {
            throw new IllegalArgumentException();
        }
        int shift = position - offset;
        Map<Integer, Object> moved = new TreeMap<>(from.objects.subMap(offset, offset + length));
        writeBytes(from.bytes.array(), offset, length);
        moved.forEach((at, object) -> objects.put(at + shift, object));
    }

    byte[] toBytes() {
        if (!objects.isEmpty()) {
            throw new RuntimeException("Tried to marshall a Parcel that contains objects (binders or FDs).");
        }
        return Arrays.copyOf(bytes.array(), size());
    }
}
