package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Bytes;
import java.util.Arrays;

/**
 * What {@code PBEWithMD5AndDES/CBC/PKCS5Padding} and the like are on a device. The mode is put around a cipher that is
 * already in CBC, and the two chains cancel out: only the first block meets the initialization vector.
 */
final class DoubledCbc implements Blocks {
    private final Blocks unchained;
    private final byte[] iv;
    private final boolean encrypting;
    private boolean isAtStart = true;

    DoubledCbc(Blocks unchained, byte[] iv, boolean encrypting) {
        this.unchained = unchained;
        this.iv = iv;
        this.encrypting = encrypting;
    }

    @Override
    public void process(byte[] in, int from, int length, byte[] out, int to) {
        unchained.process(in, from, length, out, to);
        if (isAtStart) {
            byte[] first = Arrays.copyOfRange(in, from, from + iv.length);
            first = encrypting ? unchained.process(Bytes.xor(first, iv)) : Bytes.xor(unchained.process(first), iv);
            System.arraycopy(first, 0, out, to, first.length);
            isAtStart = false;
        }
    }

    @Override
    public void reset() {
        isAtStart = true;
    }
}
