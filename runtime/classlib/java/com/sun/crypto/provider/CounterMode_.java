package com.sun.crypto.provider;

abstract class CounterMode_ {
    private byte[] counter;
    private int used;

    /** What is left of the last block's key stream comes first. */
    private int implCrypt(byte[] in, int from, int length, byte[] out, int to) {
        FeedbackCipher self = (FeedbackCipher) (Object) this;
        int done = original$implCrypt(in, from, Math.min(length, self.blockSize - used), out, to);
        done += AesBlocks.transform(AesBlocks.CTR, self.embeddedCipher, counter, in, from + done, length - done, out, to + done);
        return done + original$implCrypt(in, from + done, length - done, out, to + done);
    }

    private native int original$implCrypt(byte[] in, int from, int length, byte[] out, int to);
}
