package com.sun.crypto.provider;

import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Bytes;
import java.nio.ByteBuffer;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.util.Arrays;

/** The two halves of AES-GCM, apart: the key stream, and the tag. So a tag may have any length. */
public final class RawGcm implements Blocks {
    private static final int BLOCK = 16;

    private final byte[] hashKey = new byte[BLOCK];
    private final GCTR counter;
    private byte[] tagMask;

    public RawGcm(byte[] key, byte[] nonce) throws InvalidKeyException {
        AESCrypt aes = new AESCrypt();
        aes.init(false, "AES", key);
        aes.encryptBlock(new byte[BLOCK], 0, hashKey, 0);
        boolean isStandard = nonce.length == 12;
        counter = new GCTR(aes, isStandard ? Bytes.join(nonce, new byte[] {0, 0, 0, 1}) : hash(new byte[0], nonce, nonce.length));
        reset();
    }

    @Override
    public void reset() {
        counter.reset();
        tagMask = process(new byte[BLOCK]);
    }

    /** Only the last piece of a message may end within a block. */
    @Override
    public void process(byte[] in, int from, int length, byte[] out, int to) {
        int whole = length & -BLOCK;
        counter.update(in, from, whole, out, to);
        if (whole < length) {
            byte[] last = process(Arrays.copyOfRange(in, from + whole, from + whole + BLOCK));
            System.arraycopy(last, 0, out, to + whole, length - whole);
        }
    }

    /** Seals or opens a message in one go. Null if its tag is wrong or missing. */
    public byte[] whole(boolean encrypting, byte[] associated, byte[] message, int tagLength) {
        int length = encrypting ? message.length : message.length - tagLength;
        if (length < 0) {
            return null;
        }
        byte[] out = new byte[encrypting ? length + tagLength : length];
        process(message, 0, length, out, 0);
        byte[] tag = tag(associated, encrypting ? out : message, length, tagLength);
        if (encrypting) {
            System.arraycopy(tag, 0, out, length, tagLength);
        }
        return encrypting || MessageDigest.isEqual(tag, Arrays.copyOfRange(message, length, message.length)) ? out : null;
    }

    /** For the first {@code length} bytes of the cipher text. */
    public byte[] tag(byte[] associated, byte[] sealed, int length, int tagLength) {
        return Arrays.copyOf(Bytes.xor(hash(associated, sealed, length), tagMask), tagLength);
    }

    private byte[] hash(byte[] associated, byte[] sealed, int length) {
        GHASH hash = new GHASH(hashKey);
        hash.doFinal(associated, 0, associated.length);
        hash.doFinal(sealed, 0, length);
        hash.update(ByteBuffer.allocate(BLOCK).putLong(8L * associated.length).putLong(8L * length).array());
        return hash.digest();
    }

    /** Of whole blocks. */
    public static byte[] ghash(byte[] key, byte[] blocks) {
        GHASH hash = new GHASH(key);
        hash.update(blocks);
        return hash.digest();
    }
}
