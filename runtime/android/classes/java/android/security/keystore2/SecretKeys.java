package android.security.keystore2;

import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import dalvik.run.crypto.Entropy;
import dalvik.run.crypto.EntryStore.Entry;
import java.security.InvalidAlgorithmParameterException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.KeyGeneratorSpi;
import javax.crypto.SecretKey;

/** Makes an AES or HMAC key in the store. */
final class SecretKeys extends KeyGeneratorSpi {
    private static final String NEEDS_SPEC =
            "Cannot initialize without a android.security.keystore.KeyGenParameterSpec parameter";

    private final String algorithm;
    private KeyGenParameterSpec spec;
    private int size;

    SecretKeys(String algorithm) {
        this.algorithm = algorithm;
    }

    static void checkSize(String algorithm, int size) throws InvalidAlgorithmParameterException {
        if (size % 8 != 0) {
            throw new InvalidAlgorithmParameterException("Key size must be a multiple of 8: " + size);
        } else if (algorithm.equals("AES") && size != 128 && size != 192 && size != 256) {
            throw new InvalidAlgorithmParameterException("Unsupported key size: " + size + ". Supported: 128, 192, 256.");
        } else if (size < 64 || size > 512) {
            throw new InvalidAlgorithmParameterException("HMAC key sizes must be within 64-512 bits, inclusive.");
        }
    }

    @Override
    protected void engineInit(SecureRandom random) {
        throw new UnsupportedOperationException(NEEDS_SPEC);
    }

    @Override
    protected void engineInit(int bits, SecureRandom random) {
        throw new UnsupportedOperationException(NEEDS_SPEC);
    }

    @Override
    protected void engineInit(AlgorithmParameterSpec parameters, SecureRandom random) throws InvalidAlgorithmParameterException {
        spec = null;
        if (!(parameters instanceof KeyGenParameterSpec given)) {
            throw new InvalidAlgorithmParameterException(NEEDS_SPEC);
        }
        size = given.getKeySize() >= 0 ? given.getKeySize() : switch (algorithm) {
            case "AES" -> 128;
            case "HmacSHA1" -> 160;
            default -> Integer.parseInt(algorithm.substring("HmacSHA".length()));
        };
        Admission.check(algorithm, given);
        checkSize(algorithm, size);
        spec = given;
    }

    @Override
    protected SecretKey engineGenerateKey() {
        if (spec == null) {
            throw new IllegalStateException("Not initialized");
        }
        Admission.requireHardware(spec, "Failed to generate key");
        StoredKey key = new StoredKey(algorithm, Entropy.bytes(size / 8), size, KeyProperties.ORIGIN_GENERATED, spec);
        Entry<StoredKey> entry = new Entry<>(spec.getKeystoreAlias(), key);
        Vault.put(entry);
        return new AndroidKeyStoreSecretKey(entry);
    }
}
