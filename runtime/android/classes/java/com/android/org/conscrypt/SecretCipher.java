package com.android.org.conscrypt;

import dalvik.run.crypto.Entropy;
import dalvik.run.crypto.FlowCipher;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.SecureRandom;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;

/** What Conscrypt's symmetric ciphers share. None looks at the algorithm that a key names. */
abstract class SecretCipher extends FlowCipher {
    /** {@code AES}, {@code DESEDE}, {@code ARC4} or {@code ChaCha20}. */
    protected final String algorithm;
    /** The one length that a name such as {@code AES_128} allows, or 0. */
    protected final int keyLength;

    SecretCipher(String name) {
        boolean isSized = name.startsWith("AES_");
        algorithm = isSized ? "AES" : name;
        keyLength = isSized ? Integer.parseInt(name.substring("AES_".length())) / 8 : name.equals("ChaCha20") ? 32 : 0;
    }

    static byte[] bytesOf(Key key) throws InvalidKeyException {
        if (!(key instanceof SecretKey)) {
            throw new InvalidKeyException("Only SecretKey is supported");
        }
        byte[] bytes = key.getEncoded();
        if (bytes == null) {
            throw new InvalidKeyException("key.getEncoded() == null");
        }
        return bytes;
    }

    static InvalidKeyException unsupportedSize(byte[] key, String allowed) {
        return new InvalidKeyException(
                "Unsupported key size: " + key.length + " bytes" + (allowed == null ? "" : " (must be " + allowed + ")"));
    }

    /** For a cipher that was given no initialization vector. */
    final byte[] inventIv(int length, String occasion, SecureRandom random) throws InvalidAlgorithmParameterException {
        if (!encrypting) {
            throw new InvalidAlgorithmParameterException("IV must be specified " + occasion);
        }
        return Entropy.bytes(length, random);
    }

    @Override
    protected final InvalidKeyException lackOfParameters(InvalidAlgorithmParameterException cause) {
        throw new RuntimeException(cause);
    }

    @Override
    protected final byte[] nothing() {
        return new byte[0];
    }

    @Override
    protected final int engineGetBlockSize() {
        return algorithm.equals("AES") ? 16 : algorithm.equals("DESEDE") ? 8 : 0;
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return iv == null ? null : parameters(algorithm.equals("DESEDE") ? "DESede" : algorithm, new IvParameterSpec(iv));
    }
}
