package jdk.internal.jimage;

import java.nio.ByteBuffer;

/** The VM has not mapped {@code lib/modules}, so its reader opens it as any other file. */
class NativeImageBuffer_ {
    static {
    }

    static ByteBuffer getNativeMap(String path) {
        return null;
    }
}
