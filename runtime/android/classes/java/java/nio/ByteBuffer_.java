package java.nio;

import dalvik.run.Android;
import dalvik.run.libcore.Callers;
import jdk.internal.reflect.Reflection;
import jdk.internal.vm.annotation.Hidden;

/** On Android a program's direct buffer has an array. The library's own have none, since it frees those itself. */
abstract class ByteBuffer_ {
    byte[] hb;
    int offset;
    boolean isReadOnly;

    public static ByteBuffer allocateDirect(int capacity) {
        if (capacity >= 0 && SharedBuffers.areWanted() && Callers.isProgram(Reflection.getCallerClass())) {
            return SharedBuffers.create(capacity);
        }
        boolean hasArray = Android.ENABLED && Callers.isProgram(Reflection.getCallerClass());
        return hasArray ? FixedBytes.newBuffer(capacity) : new DirectByteBuffer(capacity);
    }

    public final boolean hasArray() {
        return (hb != null || Android.ENABLED && FixedBytes.of(this) != null) && !isReadOnly;
    }

    public final byte[] array() {
        return hb != null && !isReadOnly ? hb : writableMemory().array;
    }

    public final int arrayOffset() {
        return hb != null && !isReadOnly ? offset : writableMemory().offsetOf((Buffer) (Object) this);
    }

    @Hidden
    private FixedBytes writableMemory() {
        FixedBytes memory = Android.ENABLED ? FixedBytes.of(this) : null;
        if (hb == null && memory == null) {
            throw new UnsupportedOperationException();
        }
        if (isReadOnly) {
            throw new ReadOnlyBufferException();
        }
        return memory;
    }
}
