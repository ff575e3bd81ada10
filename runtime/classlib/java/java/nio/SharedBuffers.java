package java.nio;

import jdk.internal.ref.Cleaner;

/** Direct buffers in the memory of an app's arm64 libraries, which can reach no other. */
final class SharedBuffers implements Runnable {
    private final long address;
    private final int capacity;

    private SharedBuffers(long address, int capacity) {
        this.address = address;
        this.capacity = capacity;
    }

    static ByteBuffer create(int capacity) {
        Bits.reserveMemory(capacity, capacity);
        long address = 0;
        try {
            address = allocate(capacity);
        } finally {
            if (address == 0) {
                Bits.unreserveMemory(capacity, capacity);
            }
        }
        if (address == 0) {
            throw new OutOfMemoryError("arm64 code has no memory left for a direct buffer");
        }
        // Every view of the buffer refers to this.
        Object keeper = new Object();
        Cleaner.create(keeper, new SharedBuffers(address, capacity));
        return new DirectByteBuffer(address, capacity, keeper, null);
    }

    @Override
    public void run() {
        Bits.unreserveMemory(capacity, capacity);
        try {
            free(address);
        } catch (OutOfMemoryError noRoomForThisThread) {
            // The bytes stay taken. An error that left a cleaner would end the VM.
        }
    }

    static native boolean areWanted();

    private static native long allocate(int size);

    private static native void free(long address);
}
