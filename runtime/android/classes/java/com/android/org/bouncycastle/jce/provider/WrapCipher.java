package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.Jdk;
import dalvik.run.crypto.WholeFlow;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The JDK's key wraps for AES and DESede, which here take any bytes, in any of a cipher's four modes. */
final class WrapCipher extends CastleCipher {
    private final String algorithm;
    private final Cipher inner;

    WrapCipher(String algorithm) throws NoSuchAlgorithmException {
        this.algorithm = algorithm;
        try {
            inner = Cipher.getInstance(algorithm + "Wrap", Jdk.provider("Cipher", algorithm + "Wrap"));
        } catch (NoSuchPaddingException impossible) {
            throw new ProviderException(impossible);
        }
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        requireSecret(key);
        byte[] secret = key.getEncoded();
        if (algorithm.equals("DESede") && secret.length == 16) {
            secret = Bytes.join(secret, Arrays.copyOf(secret, 8));
        }
        IvParameterSpec given = parameters instanceof IvParameterSpec spec ? spec : null;
        iv = given == null ? null : given.getIV();
        inner.init(encrypting ? Cipher.WRAP_MODE : Cipher.UNWRAP_MODE, new SecretKeySpec(secret, algorithm), given, random);
        return new WholeFlow() {
            /** It does not say. */
            @Override
            public int finalSize(int length) {
                return -1;
            }

            @Override
            protected byte[] transform(byte[] whole) throws IllegalBlockSizeException, BadPaddingException {
                return encrypting ? wrap(whole) : unwrap(whole);
            }
        };
    }

    private byte[] wrap(byte[] plain) throws IllegalBlockSizeException {
        if (plain.length % 8 != 0 || plain.length == 0) {
            throw new IllegalBlockSizeException(
                    algorithm.equals("AES") ? "wrap data must be a multiple of 8 bytes" : "Not multiple of block length");
        }
        try {
            return inner.wrap(new SecretKeySpec(plain, "RAW"));
        } catch (InvalidKeyException cause) {
            throw new IllegalBlockSizeException(cause.getMessage());
        }
    }

    private byte[] unwrap(byte[] wrapped) throws BadPaddingException {
        try {
            return inner.unwrap(wrapped, "RAW", Cipher.SECRET_KEY).getEncoded();
        } catch (InvalidKeyException | NoSuchAlgorithmException cause) {
            throw new BadPaddingException(
                    wrapped.length % 8 != 0 ? "unwrap data must be a multiple of 8 bytes" : "checksum failed");
        }
    }

    @Override
    protected int engineGetBlockSize() {
        return 0;
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return iv == null ? null : parameters(algorithm, new IvParameterSpec(iv));
    }
}
