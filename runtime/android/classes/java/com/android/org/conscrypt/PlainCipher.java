package com.android.org.conscrypt;

import com.sun.crypto.provider.RawBlocks;
import dalvik.run.crypto.BlockFlow;
import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.PaddedFlow;
import dalvik.run.crypto.Padding;
import dalvik.run.crypto.Rc4;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.IvParameterSpec;

/** The symmetric ciphers that have no tag. They ignore any parameters but an {@code IvParameterSpec}. */
final class PlainCipher extends SecretCipher {
    private final String mode;
    private final boolean isPadded;

    PlainCipher(String name, String mode, boolean isPadded) {
        super(name);
        this.mode = mode;
        this.isPadded = isPadded;
    }

    /** Only the two stream ciphers are listed with no mode and no padding, so only they are asked for one. */
    @Override
    protected void engineSetMode(String asked) throws NoSuchAlgorithmException {
        if (!asked.equalsIgnoreCase("NONE") && !(algorithm.equals("ARC4") && asked.equalsIgnoreCase("ECB"))) {
            super.engineSetMode(asked);
        }
    }

    @Override
    protected void engineSetPadding(String asked) throws NoSuchPaddingException {
        if (!asked.equalsIgnoreCase("NoPadding")) {
            super.engineSetPadding(asked);
        }
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        byte[] secret = bytesOf(key);
        checkSize(secret);
        byte[] given = parameters instanceof IvParameterSpec spec ? spec.getIV() : null;
        if (algorithm.equals("ChaCha20")) {
            iv = given != null ? given : inventIv(ChaCha20.NONCE, "when decrypting", random);
            if (iv.length != ChaCha20.NONCE) {
                throw new InvalidAlgorithmParameterException("IV must be 12 bytes long");
            }
            return new BlockFlow(new ChaCha20(secret, iv), 1);
        }
        int block = engineGetBlockSize();
        if (mode.equals("ECB") && given != null) {
            throw new InvalidAlgorithmParameterException("IV not used in ECB mode");
        } else if (!mode.equals("ECB")) {
            iv = given != null ? given : inventIv(block, "in " + mode + " mode", random);
            if (iv.length != block) {
                throw new InvalidAlgorithmParameterException("expected IV length of " + block + " but was " + iv.length);
            }
        }
        if (algorithm.equals("ARC4")) {
            return new BlockFlow(new Rc4(secret), 1);
        }
        Blocks blocks = new RawBlocks(algorithm.equals("AES") ? "AES" : "DESede", mode, 0, encrypting, secret, iv);
        return isPadded ? new PaddedFlow(blocks, block, Padding.PKCS7, encrypting, true)
                : new BlockFlow(blocks, mode.equals("CTR") ? 1 : block);
    }

    private void checkSize(byte[] key) throws InvalidKeyException {
        int length = key.length;
        if (algorithm.equals("DESEDE") && length != 16 && length != 24) {
            throw new InvalidKeyException("key size must be 128 or 192 bits");
        } else if (keyLength != 0 ? length != keyLength
                : algorithm.equals("AES") && length != 16 && length != 24 && length != 32) {
            throw unsupportedSize(key, algorithm.equals("AES") ? null : "32");
        }
    }

    /** Even an update wants room for the padding. */
    @Override
    protected void requireRoom(int room, int length, boolean isFinal) throws ShortBufferException {
        if (length > 0 && room < flow.finalSize(length)) {
            throw new ShortBufferException("output buffer too small during update: " + room + " < " + flow.finalSize(length));
        }
    }

    @Override
    protected byte[] finish() throws IllegalBlockSizeException, BadPaddingException {
        // Nothing at all decrypts to nothing, though it lacks its padding.
        if (!encrypting && isPadded && flow.finalSize(0) == 0) {
            return nothing();
        }
        try {
            return flow.finish();
        } catch (IllegalBlockSizeException cutShort) {
            throw new IllegalBlockSizeException(isPadded ? BoringErrors.WRONG_FINAL_BLOCK : BoringErrors.NOT_WHOLE_BLOCKS);
        } catch (BadPaddingException corrupt) {
            throw new BadPaddingException(BoringErrors.BAD_DECRYPT);
        }
    }
}
