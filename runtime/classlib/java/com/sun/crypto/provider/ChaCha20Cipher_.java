package com.sun.crypto.provider;

import dalvik.run.Define;

abstract class ChaCha20Cipher_ {
    private int[] startState;
    private byte[] keyStream;
    private int keyStrOffset;
    private long counter;

    /** What is left of the last block's key stream comes first. A counter that is about to wrap stays with the library. */
    private void chaCha20Transform(byte[] in, int from, int length, byte[] out, int to) {
        int block = keyStream.length, done = Math.min(length, block - keyStrOffset);
        original$chaCha20Transform(in, from, done, out, to);
        while (length - done >= 2 * block && counter >= 0 && counter + length / block < 0xffff_ffffL) {
            int step = Math.min(length - done, 1 << 16) & -block;
            transformBlocks(startState, counter, in, from + done, out, to + done, step);
            counter += step / block;
            done += step;
        }
        original$chaCha20Transform(in, from + done, length - done, out, to + done);
    }

    @Define
    private static native void transformBlocks(int[] state, long counter, byte[] in, int from, byte[] out, int to, int length);

    private native void original$chaCha20Transform(byte[] in, int from, int length, byte[] out, int to);
}
