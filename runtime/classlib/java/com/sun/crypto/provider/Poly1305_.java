package com.sun.crypto.provider;

import dalvik.run.Define;
import java.util.Objects;
import sun.security.util.math.MutableIntegerModuloP;

final class Poly1305_ {
    private byte[] keyBytes;
    private int blockOffset;
    private MutableIntegerModuloP a;

    /** A long input is worth converting the sum to bytes and back. */
    void engineUpdate(byte[] input, int from, int length) {
        Objects.checkFromIndexSize(from, length, input.length);
        int done = 0;
        if (length >= 256) {
            original$engineUpdate(input, from, done = -blockOffset & 15);
        }
        if (length >= 256 && blockOffset == 0) {
            byte[] sum = a.asByteArray(17);
            for (int step; (step = Math.min(length - done, 1 << 16) & -16) > 0; done += step) {
                addBlocks(sum, keyBytes, input, from + done, step);
            }
            a.setValue(sum, 0, 16, sum[16]);
        }
        original$engineUpdate(input, from + done, length - done);
    }

    @Define
    private static native void addBlocks(byte[] sum, byte[] key, byte[] input, int from, int length);

    private native void original$engineUpdate(byte[] input, int from, int length);
}
