package com.android.org.conscrypt;

import com.sun.crypto.provider.RawGcm;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.Lack;
import dalvik.run.crypto.WholeFlow;
import java.io.ByteArrayOutputStream;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.AEADBadTagException;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;

/** GCM, GCM-SIV and ChaCha20-Poly1305. An update gives nothing: all the output comes at the end. */
final class AeadCipher extends SecretCipher {
    private static final int NONCE = 12;
    private static final int FULL_TAG = 16;

    /** {@code GCM}, {@code GCM_SIV} or {@code POLY1305}. */
    private final String mode;
    private final ByteArrayOutputStream associated = new ByteArrayOutputStream();
    private byte[] secret;
    private int tagLength;
    private boolean isSpent;

    AeadCipher(String name, String mode) {
        super(name);
        this.mode = mode;
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        secret = bytesOf(key);
        if (keyLength != 0 ? secret.length != keyLength : secret.length != 16 && secret.length != 32) {
            throw unsupportedSize(secret, keyLength != 0 ? Integer.toString(keyLength) : "16 or 32");
        }
        int tagBits = parameters instanceof GCMParameterSpec spec ? spec.getTLen() : 8 * FULL_TAG;
        if (mode.equals("GCM_SIV") && tagBits != 8 * FULL_TAG) {
            throw new InvalidAlgorithmParameterException("Tag length must be 128 bits");
        } else if (tagBits % 8 != 0) {
            throw new InvalidAlgorithmParameterException("Tag length must be a multiple of 8; was " + tagBits);
        } else if (mode.equals("POLY1305") && tagBits != 8 * FULL_TAG) {
            throw Lack.of("ChaCha20-Poly1305 with a tag of other than 128 bits");
        }
        tagLength = tagBits == 0 ? FULL_TAG : tagBits / 8;
        iv = parameters instanceof GCMParameterSpec spec ? spec.getIV()
                : parameters instanceof IvParameterSpec spec ? spec.getIV() : inventIv(NONCE, "in " + mode + " mode", random);
        if (iv.length != NONCE) {
            throw new InvalidAlgorithmParameterException("Expected IV length of " + NONCE + " but was " + iv.length);
        }
        isSpent = false;
        associated.reset();
        return new Message();
    }

    private void requireUnspent() {
        if (isSpent) {
            throw new IllegalStateException("Cannot re-use same key and IV for multiple encryptions");
        }
    }

    @Override
    protected void engineUpdateAAD(byte[] in, int from, int length) {
        requireUnspent();
        associated.write(in, from, length);
    }

    @Override
    protected void requireRoom(int room, int length, boolean isFinal) throws ShortBufferException {
        if (isFinal && room < flow.finalSize(length)) {
            throw new ShortBufferException("Insufficient output space");
        }
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return iv == null || mode.equals("POLY1305") ? super.engineGetParameters()
                : parameters("GCM", new GCMParameterSpec(8 * tagLength, iv));
    }

    /** Null if the tag is wrong. */
    private byte[] poly1305(byte[] extra, byte[] message) throws IllegalBlockSizeException {
        Cipher cipher = ChaCha20.ofJdk("ChaCha20-Poly1305", encrypting ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE, secret,
                new IvParameterSpec(iv));
        cipher.updateAAD(extra);
        try {
            return cipher.doFinal(message);
        } catch (BadPaddingException wrongTag) {
            return null;
        }
    }

    private final class Message extends WholeFlow {
        @Override
        public int finalSize(int length) {
            return Math.max(0, gathered() + length + (encrypting ? tagLength : -tagLength));
        }

        @Override
        public void update(byte[] in, int from, int length, byte[] out, int to) {
            requireUnspent();
            super.update(in, from, length, out, to);
        }

        @Override
        protected byte[] transform(byte[] message) throws IllegalBlockSizeException, BadPaddingException {
            requireUnspent();
            if (tagLength > FULL_TAG) {
                throw new RuntimeException(BoringErrors.TAG_TOO_LARGE);
            }
            byte[] extra = associated.toByteArray();
            associated.reset();
            isSpent = encrypting;
            byte[] result = encrypting || message.length >= tagLength ? apply(extra, message) : null;
            if (result == null) {
                throw new AEADBadTagException(BoringErrors.BAD_DECRYPT);
            }
            return result;
        }

        private byte[] apply(byte[] extra, byte[] message) throws IllegalBlockSizeException {
            try {
                return switch (mode) {
                    case "GCM" -> new RawGcm(secret, iv).whole(encrypting, extra, message, tagLength);
                    case "GCM_SIV" -> encrypting ? new GcmSiv(secret, iv).seal(extra, message)
                            : new GcmSiv(secret, iv).open(extra, message);
                    default -> poly1305(extra, message);
                };
            } catch (InvalidKeyException checkedAlready) {
                throw new ProviderException(checkedAlready);
            }
        }
    }
}
