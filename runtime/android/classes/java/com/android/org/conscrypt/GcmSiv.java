package com.android.org.conscrypt;

import com.sun.crypto.provider.RawBlocks;
import com.sun.crypto.provider.RawGcm;
import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.util.Arrays;

/** AES-GCM-SIV, as in RFC 8452. */
final class GcmSiv {
    private static final int BLOCK = 16;

    private final byte[] nonce;
    private final byte[] hashKey;
    private final Blocks aes;

    GcmSiv(byte[] key, byte[] nonce) throws InvalidKeyException {
        this.nonce = nonce;
        Blocks master = new RawBlocks("AES", true, key);
        ByteBuffer derived = ByteBuffer.allocate(BLOCK + key.length);
        for (int counter = 0; derived.hasRemaining(); counter++) {
            derived.put(master.process(littleEndian(BLOCK).putInt(counter).put(nonce).array()), 0, BLOCK / 2);
        }
        hashKey = Arrays.copyOf(derived.array(), BLOCK);
        aes = new RawBlocks("AES", true, Arrays.copyOfRange(derived.array(), BLOCK, derived.limit()));
    }

    byte[] seal(byte[] associated, byte[] plain) {
        byte[] tag = tag(associated, plain);
        return Bytes.join(masked(plain, tag), tag);
    }

    /** Null if the tag is wrong. */
    byte[] open(byte[] associated, byte[] sealed) {
        byte[] tag = Arrays.copyOfRange(sealed, sealed.length - BLOCK, sealed.length);
        byte[] plain = masked(Arrays.copyOf(sealed, sealed.length - BLOCK), tag);
        return MessageDigest.isEqual(tag, tag(associated, plain)) ? plain : null;
    }

    private byte[] masked(byte[] data, byte[] tag) {
        ByteBuffer counter = littleEndian(BLOCK).put(tag).put(BLOCK - 1, (byte) (tag[BLOCK - 1] | 0x80));
        ByteBuffer counters = littleEndian(roundUp(data.length));
        while (counters.hasRemaining()) {
            counters.put(counter.array());
            counter.putInt(0, counter.getInt(0) + 1);
        }
        return Bytes.xor(data.clone(), aes.process(counters.array()));
    }

    private byte[] tag(byte[] associated, byte[] plain) {
        byte[] lengths = littleEndian(BLOCK).putLong(8L * associated.length).putLong(8L * plain.length).array();
        byte[] hash = polyval(Bytes.join(Arrays.copyOf(associated, roundUp(associated.length)),
                Arrays.copyOf(plain, roundUp(plain.length)), lengths));
        Bytes.xor(hash, nonce)[BLOCK - 1] &= 0x7f;
        return aes.process(hash);
    }

    /** By way of GHASH, as the RFC's first appendix shows. */
    private byte[] polyval(byte[] blocks) {
        ByteBuffer key = ByteBuffer.wrap(reversed(hashKey));
        long high = key.getLong(0);
        long low = key.getLong(8);
        key.putLong(high >>> 1 ^ (low & 1) * 0xe1L << 56).putLong(low >>> 1 | high << 63);
        return reversed(RawGcm.ghash(key.array(), reversed(blocks)));
    }

    /** Each block by itself. */
    private static byte[] reversed(byte[] blocks) {
        byte[] result = new byte[blocks.length];
        for (int i = 0; i < blocks.length; i++) {
            result[i] = blocks[i ^ BLOCK - 1];
        }
        return result;
    }

    private static int roundUp(int length) {
        return length + BLOCK - 1 & -BLOCK;
    }

    private static ByteBuffer littleEndian(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
