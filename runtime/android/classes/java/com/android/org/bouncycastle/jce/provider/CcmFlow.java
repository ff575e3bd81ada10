package com.android.org.bouncycastle.jce.provider;

import com.sun.crypto.provider.RawBlocks;
import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.WholeFlow;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;

/** AES-CCM, as in RFC 3610. */
final class CcmFlow extends WholeFlow implements Authenticated {
    private static final int BLOCK = 16;

    private final byte[] nonce;
    /** The bytes of a block that are left for a length or a counter. */
    private final int countLength;
    private final int tagLength;
    private final boolean encrypting;
    private final Blocks counter;
    private final Blocks chain;
    private final ByteArrayOutputStream associated = new ByteArrayOutputStream();

    CcmFlow(Secret secret, Integer tagBits, boolean encrypting) throws InvalidKeyException {
        nonce = secret.iv();
        countLength = BLOCK - 1 - nonce.length;
        tagLength = tagBits == null ? 8 : tagBits / 8;
        this.encrypting = encrypting;
        if (tagLength < 4 || tagLength > BLOCK || encrypting && tagBits != null && tagBits % 16 != 0) {
            throw new InvalidKeyException("tag length in octets must be one of {4,6,8,10,12,14,16}");
        } else if (nonce.length < 7 || nonce.length > 13) {
            throw new InvalidKeyException("nonce must have length from 7 to 13 octets");
        }
        counter = new RawBlocks("AES", "CTR", 0, true, secret.key(), firstBlock(0, 0));
        chain = new RawBlocks("AES", "CBC", 0, true, secret.key(), new byte[BLOCK]);
    }

    private byte[] firstBlock(int flags, int count) {
        return Bytes.join(new byte[] {(byte) (flags | countLength - 1)}, nonce, number(count, countLength));
    }

    private static byte[] number(int value, int length) {
        return Bytes.unsigned(BigInteger.valueOf(value), length);
    }

    @Override
    public ByteArrayOutputStream associated() {
        return associated;
    }

    @Override
    public int tagLength() {
        return tagLength;
    }

    @Override
    public int finalSize(int length) {
        return Math.max(0, gathered() + length + (encrypting ? tagLength : -tagLength));
    }

    @Override
    protected byte[] transform(byte[] input) throws AEADBadTagException {
        int length = encrypting ? input.length : input.length - tagLength;
        if (length < 0) {
            throw new AEADBadTagException("data too short");
        } else if (countLength < Integer.BYTES && input.length >= 1 << 8 * countLength) {
            throw new IllegalStateException("CCM packet too large for choice of q.");
        }
        counter.reset();
        byte[] mask = counter.process(new byte[BLOCK]);
        byte[] output = counter.process(Arrays.copyOf(input, length));
        byte[] tag = Bytes.xor(mac(encrypting ? input : output), mask);
        if (!encrypting && !MessageDigest.isEqual(tag, Arrays.copyOfRange(input, length, input.length))) {
            throw new AEADBadTagException("mac check in CCM failed");
        }
        return encrypting ? Bytes.join(output, tag) : output;
    }

    private byte[] mac(byte[] plain) {
        int size = associated.size();
        byte[] prefix = size == 0 ? new byte[0]
                : size < 0xff00 ? number(size, 2) : Bytes.join(number(0xfffe, 2), number(size, 4));
        byte[] header = firstBlock((size == 0 ? 0 : 0x40) | (tagLength - 2) / 2 << 3, plain.length);
        chain.reset();
        byte[] chained = chain.process(
                Bytes.join(header, inBlocks(Bytes.join(prefix, associated.toByteArray())), inBlocks(plain)));
        associated.reset();
        return Arrays.copyOfRange(chained, chained.length - BLOCK, chained.length - BLOCK + tagLength);
    }

    private static byte[] inBlocks(byte[] bytes) {
        return Arrays.copyOf(bytes, bytes.length + BLOCK - 1 & -BLOCK);
    }
}
