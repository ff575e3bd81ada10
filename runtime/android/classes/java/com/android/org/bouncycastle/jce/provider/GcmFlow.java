package com.android.org.bouncycastle.jce.provider;

import com.sun.crypto.provider.RawGcm;
import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Flow;
import java.io.ByteArrayOutputStream;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;

/**
 * The GCM that an app gets when Conscrypt refuses its nonce or its key, as it does any nonce but one of 12 bytes. It gives
 * each block as soon as that cannot be part of the tag, so before the tag has been checked.
 */
final class GcmFlow implements Flow, Authenticated {
    private static final int BLOCK = 16;

    private final RawGcm gcm;
    private final int tagLength;
    private final boolean encrypting;
    private final ByteArrayOutputStream associated = new ByteArrayOutputStream();
    private final ByteArrayOutputStream sealed = new ByteArrayOutputStream();
    private byte[] held = {};
    private boolean isSpent;

    GcmFlow(Secret secret, Integer tagBits, boolean encrypting) throws InvalidKeyException {
        if (tagBits != null && (tagBits < 32 || tagBits > 128 || tagBits % 8 != 0)) {
            throw new InvalidKeyException("Invalid value for MAC size: " + tagBits);
        } else if (secret.iv().length == 0) {
            throw new InvalidKeyException("IV must be at least 1 byte");
        }
        gcm = new RawGcm(secret.key(), secret.iv());
        tagLength = tagBits == null ? BLOCK : tagBits / 8;
        this.encrypting = encrypting;
    }

    @Override
    public ByteArrayOutputStream associated() {
        requireUnspent();
        return associated;
    }

    @Override
    public int tagLength() {
        return tagLength;
    }

    private void requireUnspent() {
        if (isSpent) {
            throw new IllegalStateException("GCM cipher cannot be reused for encryption");
        }
    }

    @Override
    public int updateSize(int length) {
        return Math.max(0, held.length + length - (encrypting ? 0 : tagLength)) & -BLOCK;
    }

    @Override
    public int finalSize(int length) {
        return Math.max(0, held.length + length + (encrypting ? tagLength : -tagLength));
    }

    @Override
    public void update(byte[] in, int from, int length, byte[] out, int to) {
        int released = updateSize(length);
        held = Bytes.join(held, Arrays.copyOfRange(in, from, from + length));
        release(released, out, to);
    }

    private void release(int count, byte[] out, int to) {
        requireUnspent();
        gcm.process(held, 0, count, out, to);
        sealed.write(encrypting ? out : held, encrypting ? to : 0, count);
        held = Arrays.copyOfRange(held, count, held.length);
    }

    @Override
    public byte[] finish() throws AEADBadTagException {
        if (!encrypting && held.length < tagLength) {
            throw new AEADBadTagException("data too short");
        }
        byte[] rest = new byte[held.length - (encrypting ? 0 : tagLength)];
        release(rest.length, rest, 0);
        byte[] tag = gcm.tag(associated.toByteArray(), sealed.toByteArray(), sealed.size(), tagLength);
        byte[] claimed = held;
        held = new byte[0];
        associated.reset();
        sealed.reset();
        gcm.reset();
        isSpent = encrypting;
        if (!encrypting && !MessageDigest.isEqual(tag, claimed)) {
            throw new AEADBadTagException("mac check in GCM failed");
        }
        return encrypting ? Bytes.join(rest, tag) : rest;
    }
}
