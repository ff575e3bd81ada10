package com.sun.crypto.provider;

import java.util.Arrays;
import javax.crypto.ShortBufferException;

/** Adds from one zero to a block of them, and removes all that end the last block. */
final class ZeroBytePadding implements Padding {
    private final int blockSize;

    ZeroBytePadding(int blockSize) {
        this.blockSize = blockSize;
    }

    @Override
    public int padLength(int length) {
        return blockSize - length % blockSize;
    }

    @Override
    public void padWithLen(byte[] buffer, int offset, int length) throws ShortBufferException {
        if (length > buffer.length - offset) {
            throw new ShortBufferException("no room for the padding");
        }
        Arrays.fill(buffer, offset, offset + length, (byte) 0);
    }

    /** Returns where the padding starts. */
    @Override
    public int unpad(byte[] buffer, int offset, int length) {
        int end = offset + length;
        int lastBlock = Math.max(offset, end - blockSize);
        while (end > lastBlock && buffer[end - 1] == 0) {
            end--;
        }
        return end;
    }
}
