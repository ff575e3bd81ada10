package android.security.keystore2;

import android.security.KeyStoreException;
import android.security.keystore.KeyProperties;
import com.sun.crypto.provider.RawBlocks;
import com.sun.crypto.provider.RawGcm;
import dalvik.run.crypto.BlockFlow;
import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Entropy;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.PaddedFlow;
import dalvik.run.crypto.Padding;
import dalvik.run.crypto.WholeFlow;
import java.io.ByteArrayOutputStream;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.AEADBadTagException;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;

/** AES with a key of the store. To encrypt, it picks the initialization vector itself, unless the key lets the app do so. */
final class AesCipher extends StoreCipher {
    private static final int BLOCK = 16;
    private static final int NONCE = 12;

    private final String mode;
    private final String padding;
    private final boolean isGcm;
    private final ByteArrayOutputStream associated = new ByteArrayOutputStream();
    private int tagBits = 128;
    private boolean isSpent;

    AesCipher(String mode, String padding) {
        this.mode = mode;
        this.padding = padding;
        isGcm = mode.equals("GCM");
    }

    @Override
    protected InvalidKeyException lackOfParameters(InvalidAlgorithmParameterException cause) {
        return new InvalidKeyException("IV required when decrypting. Use IvParameterSpec or AlgorithmParameters to provide it.");
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        StoredKey stored = open(key, "AES");
        iv = ivOf(parameters);
        stored.requirePurpose(encrypting ? KeyProperties.PURPOSE_ENCRYPT : KeyProperties.PURPOSE_DECRYPT);
        if (encrypting && iv != null && stored.rules().isRandomizedEncryptionRequired()) {
            throw new InvalidAlgorithmParameterException("Caller-provided IV not permitted");
        }
        stored.requireBlockMode(mode);
        stored.requirePadding(padding);
        if (iv == null && !mode.equals("ECB")) {
            iv = Entropy.bytes(isGcm ? NONCE : BLOCK);
        }
        isSpent = false;
        if (isGcm) {
            return new Gcm(new RawGcm(stored.material(), iv));
        } else if (iv != null && iv.length != BLOCK) {
            throw new InvalidAlgorithmParameterException("Invalid IV");
        }
        Blocks blocks = new RawBlocks("AES", mode, 0, encrypting, stored.material(), iv);
        return padding.equals("NoPadding") ? new BlockFlow(blocks, mode.equals("CTR") ? 1 : BLOCK)
                : new PaddedFlow(blocks, BLOCK, Padding.PKCS7, encrypting, true);
    }

    private byte[] ivOf(AlgorithmParameterSpec parameters) throws InvalidAlgorithmParameterException {
        String wanted = isGcm ? "GCMParameterSpec" : "IvParameterSpec";
        if (parameters == null) {
            if (!encrypting && !mode.equals("ECB")) {
                throw new InvalidAlgorithmParameterException(wanted + " must be provided when decrypting");
            }
            return null;
        } else if (mode.equals("ECB")) {
            throw new InvalidAlgorithmParameterException("Unsupported parameters: " + parameters);
        } else if (!isGcm && parameters instanceof IvParameterSpec given) {
            return given.getIV();
        } else if (isGcm && parameters instanceof GCMParameterSpec given) {
            tagBits = given.getTLen();
            if (given.getIV().length != NONCE) {
                throw new InvalidAlgorithmParameterException(
                        "Unsupported IV length: " + given.getIV().length + " bytes. Only 12 bytes long IV supported");
            } else if (tagBits < 96 || tagBits > 128 || tagBits % 8 != 0) {
                throw new InvalidAlgorithmParameterException(
                        "Unsupported tag length: " + tagBits + " bits. Supported lengths: 96, 104, 112, 120, 128");
            }
            return given.getIV();
        }
        throw new InvalidAlgorithmParameterException("Only " + wanted + " supported");
    }

    @Override
    protected void engineUpdateAAD(byte[] in, int from, int length) {
        if (!isGcm) {
            throw new IllegalStateException("This cipher does not support AAD");
        }
        associated.write(in, from, length);
    }

    @Override
    protected byte[] finish() throws IllegalBlockSizeException, BadPaddingException {
        if (isSpent) {
            throw new IllegalStateException(
                    "IV has already been used. Reusing IV in encryption mode violates security best practices.");
        }
        isSpent = encrypting && iv != null;
        try {
            return super.finish();
        } catch (IllegalBlockSizeException cutShort) {
            throw because(new IllegalBlockSizeException(), KeyStoreException.WRONG_LENGTH, "Invalid input length");
        } catch (AEADBadTagException forged) {
            throw because(forged, KeyStoreException.WRONG_TAG, "Signature/MAC verification failed");
        } catch (BadPaddingException corrupt) {
            throw because(new BadPaddingException(), KeyStoreException.WRONG_ARGUMENT, "Invalid argument");
        }
    }

    @Override
    protected int engineGetBlockSize() {
        return BLOCK;
    }

    @Override
    protected int engineGetOutputSize(int length) {
        return isGcm ? flow.finalSize(length) : length + 3 * BLOCK;
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return iv == null ? null
                : isGcm ? parameters("GCM", new GCMParameterSpec(tagBits, iv)) : parameters("AES", new IvParameterSpec(iv));
    }

    private final class Gcm extends WholeFlow {
        private final RawGcm gcm;

        Gcm(RawGcm gcm) {
            this.gcm = gcm;
        }

        @Override
        public int finalSize(int length) {
            return Math.max(0, gathered() + length + (encrypting ? tagBits : -tagBits) / 8);
        }

        @Override
        protected byte[] transform(byte[] message) throws AEADBadTagException {
            byte[] result = gcm.whole(encrypting, associated.toByteArray(), message, tagBits / 8);
            gcm.reset();
            associated.reset();
            if (result == null) {
                throw new AEADBadTagException();
            }
            return result;
        }
    }
}
