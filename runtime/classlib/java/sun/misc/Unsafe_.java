package sun.misc;

import dalvik.run.OwnMemory;
import dalvik.run.Sandbox;
import java.nio.ByteBuffer;

/**
 * In the sandbox, each method that touches memory checks its place first, however it was called. Outside, the compiler
 * folds the test away.
 */
final class Unsafe_ {
    private static jdk.internal.misc.Unsafe theInternalUnsafe;

    public byte getByte(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.read(holder, offset, Byte.BYTES);
        return theInternalUnsafe.getByte(holder, offset);
    }

    public void putByte(Object holder, long offset, byte value) {
        if (Sandbox.ENABLED) OwnMemory.write(holder, offset, Byte.BYTES);
        theInternalUnsafe.putByte(holder, offset, value);
    }

    public short getShort(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.read(holder, offset, Short.BYTES);
        return theInternalUnsafe.getShort(holder, offset);
    }

    public void putShort(Object holder, long offset, short value) {
        if (Sandbox.ENABLED) OwnMemory.write(holder, offset, Short.BYTES);
        theInternalUnsafe.putShort(holder, offset, value);
    }

    public char getChar(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.read(holder, offset, Character.BYTES);
        return theInternalUnsafe.getChar(holder, offset);
    }

    public void putChar(Object holder, long offset, char value) {
        if (Sandbox.ENABLED) OwnMemory.write(holder, offset, Character.BYTES);
        theInternalUnsafe.putChar(holder, offset, value);
    }

    public int getInt(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.read(holder, offset, Integer.BYTES);
        return theInternalUnsafe.getInt(holder, offset);
    }

    public void putInt(Object holder, long offset, int value) {
        if (Sandbox.ENABLED) OwnMemory.write(holder, offset, Integer.BYTES);
        theInternalUnsafe.putInt(holder, offset, value);
    }

    public long getLong(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.read(holder, offset, Long.BYTES);
        return theInternalUnsafe.getLong(holder, offset);
    }

    public void putLong(Object holder, long offset, long value) {
        if (Sandbox.ENABLED) OwnMemory.write(holder, offset, Long.BYTES);
        theInternalUnsafe.putLong(holder, offset, value);
    }

    public float getFloat(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.read(holder, offset, Float.BYTES);
        return theInternalUnsafe.getFloat(holder, offset);
    }

    public void putFloat(Object holder, long offset, float value) {
        if (Sandbox.ENABLED) OwnMemory.write(holder, offset, Float.BYTES);
        theInternalUnsafe.putFloat(holder, offset, value);
    }

    public double getDouble(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.read(holder, offset, Double.BYTES);
        return theInternalUnsafe.getDouble(holder, offset);
    }

    public void putDouble(Object holder, long offset, double value) {
        if (Sandbox.ENABLED) OwnMemory.write(holder, offset, Double.BYTES);
        theInternalUnsafe.putDouble(holder, offset, value);
    }

    public boolean getBoolean(Object holder, long offset) {
        return Sandbox.ENABLED ? getByte(holder, offset) != 0 : theInternalUnsafe.getBoolean(holder, offset);
    }

    public void putBoolean(Object holder, long offset, boolean value) {
        if (Sandbox.ENABLED) OwnMemory.writeBoolean(holder, offset);
        theInternalUnsafe.putBoolean(holder, offset, value);
    }

    public Object getObject(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readReference(holder, offset);
        return theInternalUnsafe.getReference(holder, offset);
    }

    public void putObject(Object holder, long offset, Object value) {
        if (Sandbox.ENABLED) OwnMemory.writeReference(holder, offset, value);
        theInternalUnsafe.putReference(holder, offset, value);
    }

    public byte getByteVolatile(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readAtomically(holder, offset, Byte.BYTES);
        return theInternalUnsafe.getByteVolatile(holder, offset);
    }

    public void putByteVolatile(Object holder, long offset, byte value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Byte.BYTES);
        theInternalUnsafe.putByteVolatile(holder, offset, value);
    }

    public short getShortVolatile(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readAtomically(holder, offset, Short.BYTES);
        return theInternalUnsafe.getShortVolatile(holder, offset);
    }

    public void putShortVolatile(Object holder, long offset, short value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Short.BYTES);
        theInternalUnsafe.putShortVolatile(holder, offset, value);
    }

    public char getCharVolatile(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readAtomically(holder, offset, Character.BYTES);
        return theInternalUnsafe.getCharVolatile(holder, offset);
    }

    public void putCharVolatile(Object holder, long offset, char value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Character.BYTES);
        theInternalUnsafe.putCharVolatile(holder, offset, value);
    }

    public int getIntVolatile(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readAtomically(holder, offset, Integer.BYTES);
        return theInternalUnsafe.getIntVolatile(holder, offset);
    }

    public void putIntVolatile(Object holder, long offset, int value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Integer.BYTES);
        theInternalUnsafe.putIntVolatile(holder, offset, value);
    }

    public long getLongVolatile(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readAtomically(holder, offset, Long.BYTES);
        return theInternalUnsafe.getLongVolatile(holder, offset);
    }

    public void putLongVolatile(Object holder, long offset, long value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Long.BYTES);
        theInternalUnsafe.putLongVolatile(holder, offset, value);
    }

    public float getFloatVolatile(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readAtomically(holder, offset, Float.BYTES);
        return theInternalUnsafe.getFloatVolatile(holder, offset);
    }

    public void putFloatVolatile(Object holder, long offset, float value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Float.BYTES);
        theInternalUnsafe.putFloatVolatile(holder, offset, value);
    }

    public double getDoubleVolatile(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readAtomically(holder, offset, Double.BYTES);
        return theInternalUnsafe.getDoubleVolatile(holder, offset);
    }

    public void putDoubleVolatile(Object holder, long offset, double value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Double.BYTES);
        theInternalUnsafe.putDoubleVolatile(holder, offset, value);
    }

    public boolean getBooleanVolatile(Object holder, long offset) {
        return Sandbox.ENABLED ? getByteVolatile(holder, offset) != 0 : theInternalUnsafe.getBooleanVolatile(holder, offset);
    }

    public void putBooleanVolatile(Object holder, long offset, boolean value) {
        if (Sandbox.ENABLED) OwnMemory.writeBoolean(holder, offset);
        theInternalUnsafe.putBooleanVolatile(holder, offset, value);
    }

    public Object getObjectVolatile(Object holder, long offset) {
        if (Sandbox.ENABLED) OwnMemory.readReference(holder, offset);
        return theInternalUnsafe.getReferenceVolatile(holder, offset);
    }

    public void putObjectVolatile(Object holder, long offset, Object value) {
        if (Sandbox.ENABLED) OwnMemory.writeReference(holder, offset, value);
        theInternalUnsafe.putReferenceVolatile(holder, offset, value);
    }

    public void putOrderedInt(Object holder, long offset, int value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Integer.BYTES);
        theInternalUnsafe.putIntRelease(holder, offset, value);
    }

    public final boolean compareAndSwapInt(Object holder, long offset, int expected, int value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Integer.BYTES);
        return theInternalUnsafe.compareAndSetInt(holder, offset, expected, value);
    }

    public final int getAndSetInt(Object holder, long offset, int value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Integer.BYTES);
        return theInternalUnsafe.getAndSetInt(holder, offset, value);
    }

    public final int getAndAddInt(Object holder, long offset, int delta) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Integer.BYTES);
        return theInternalUnsafe.getAndAddInt(holder, offset, delta);
    }

    public void putOrderedLong(Object holder, long offset, long value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Long.BYTES);
        theInternalUnsafe.putLongRelease(holder, offset, value);
    }

    public final boolean compareAndSwapLong(Object holder, long offset, long expected, long value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Long.BYTES);
        return theInternalUnsafe.compareAndSetLong(holder, offset, expected, value);
    }

    public final long getAndSetLong(Object holder, long offset, long value) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Long.BYTES);
        return theInternalUnsafe.getAndSetLong(holder, offset, value);
    }

    public final long getAndAddLong(Object holder, long offset, long delta) {
        if (Sandbox.ENABLED) OwnMemory.writeAtomically(holder, offset, Long.BYTES);
        return theInternalUnsafe.getAndAddLong(holder, offset, delta);
    }

    public void putOrderedObject(Object holder, long offset, Object value) {
        if (Sandbox.ENABLED) OwnMemory.writeReference(holder, offset, value);
        theInternalUnsafe.putReferenceRelease(holder, offset, value);
    }

    public final boolean compareAndSwapObject(Object holder, long offset, Object expected, Object value) {
        if (Sandbox.ENABLED) OwnMemory.writeReference(holder, offset, value);
        return theInternalUnsafe.compareAndSetReference(holder, offset, expected, value);
    }

    public final Object getAndSetObject(Object holder, long offset, Object value) {
        if (Sandbox.ENABLED) OwnMemory.writeReference(holder, offset, value);
        return theInternalUnsafe.getAndSetReference(holder, offset, value);
    }

    public void setMemory(Object holder, long offset, long bytes, byte value) {
        if (Sandbox.ENABLED) OwnMemory.fill(holder, offset, bytes);
        theInternalUnsafe.setMemory(holder, offset, bytes, value);
    }

    public void copyMemory(Object source, long from, Object target, long to, long bytes) {
        if (Sandbox.ENABLED) OwnMemory.copy(source, from, target, to, bytes);
        theInternalUnsafe.copyMemory(source, from, target, to, bytes);
    }

    public byte getByte(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.getByte(address);
    }

    public void putByte(long address, byte value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.putByte(address, value);
    }

    public short getShort(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.getShort(address);
    }

    public void putShort(long address, short value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.putShort(address, value);
    }

    public char getChar(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.getChar(address);
    }

    public void putChar(long address, char value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.putChar(address, value);
    }

    public int getInt(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.getInt(address);
    }

    public void putInt(long address, int value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.putInt(address, value);
    }

    public long getLong(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.getLong(address);
    }

    public void putLong(long address, long value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.putLong(address, value);
    }

    public float getFloat(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.getFloat(address);
    }

    public void putFloat(long address, float value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.putFloat(address, value);
    }

    public double getDouble(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.getDouble(address);
    }

    public void putDouble(long address, double value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.putDouble(address, value);
    }

    public long getAddress(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.getAddress(address);
    }

    public void putAddress(long address, long value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.putAddress(address, value);
    }

    public long allocateMemory(long bytes) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.allocateMemory(bytes);
    }

    public long reallocateMemory(long address, long bytes) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        return theInternalUnsafe.reallocateMemory(address, bytes);
    }

    public void freeMemory(long address) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.freeMemory(address);
    }

    public void setMemory(long address, long bytes, byte value) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.setMemory(address, bytes, value);
    }

    public void copyMemory(long from, long to, long bytes) {
        if (Sandbox.ENABLED) OwnMemory.refuseAddress();
        theInternalUnsafe.copyMemory(from, to, bytes);
    }

    public Object allocateInstance(Class<?> type) throws InstantiationException {
        return Sandbox.ENABLED ? OwnMemory.allocate(type) : theInternalUnsafe.allocateInstance(type);
    }

    public void unpark(Object thread) {
        theInternalUnsafe.unpark(Sandbox.ENABLED ? (Thread) thread : thread);
    }

    public int getLoadAverage(double[] averages, int count) {
        if (Sandbox.ENABLED) throw Sandbox.denial("the machine's load");
        return theInternalUnsafe.getLoadAverage(averages, count);
    }

    /** The program could go on using the buffer, so in the sandbox its memory is left for the collector to free. */
    public void invokeCleaner(ByteBuffer buffer) {
        if (!Sandbox.ENABLED || !buffer.isDirect()) original$invokeCleaner(buffer);
    }

    private native void original$invokeCleaner(ByteBuffer buffer);
}
