package java.nio;

import jdk.internal.misc.Unsafe;

/** The memory of a direct buffer as Android has it: an array that never moves, which {@code array()} gives. */
final class FixedBytes {
    /** Android leaves room to align the buffer, and apps that take the whole array see those bytes. */
    private static final int SLACK = 7;

    final byte[] array;
    private final long address;

    private FixedBytes(int capacity) {
        array = allocate(capacity + SLACK);
        address = addressOf(array) + Unsafe.ARRAY_BYTE_BASE_OFFSET;
    }

    static ByteBuffer newBuffer(int capacity) {
        if (capacity < 0) {
            throw Buffer.createCapacityException(capacity);
        }
        FixedBytes memory = new FixedBytes(capacity);
        return new DirectByteBuffer(memory.address, capacity, memory, null);
    }

    /** Null if the buffer has other memory. Its slices and duplicates have the same attachment. */
    static FixedBytes of(Object buffer) {
        return buffer instanceof DirectByteBuffer direct && direct.attachment() instanceof FixedBytes memory ? memory : null;
    }

    int offsetOf(Buffer buffer) {
        return (int) (buffer.address - address);
    }

    private static native byte[] allocate(int length);

    private static native long addressOf(byte[] array);
}
