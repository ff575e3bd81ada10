package android.security.keystore2;

import android.security.KeyStoreException;
import android.security.keystore.KeyAuthorizations;
import android.security.keystore.KeyExpiredException;
import android.security.keystore.KeyNotYetValidException;
import android.security.keystore.KeyProperties;
import dalvik.run.crypto.Entropy;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Date;

/**
 * A key inside the store, and the checks that a device's hardware makes when an operation begins.
 *
 * @param id tells it from an earlier key of the same alias
 * @param material the bytes of a secret key, or a private key in PKCS #8
 */
record StoredKey(long id, String algorithm, byte[] material, int size, int origin, int usesLeft, KeyAuthorizations rules) {
    StoredKey(String algorithm, byte[] material, int size, int origin, KeyAuthorizations rules) {
        this(ByteBuffer.wrap(Entropy.bytes(Long.BYTES)).getLong(), algorithm, material, size, origin,
                rules.getMaxUsageCount(), rules);
    }

    PrivateKey privateKey() throws InvalidKeyException {
        try {
            return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(material));
        } catch (GeneralSecurityException cause) {
            throw new InvalidKeyException(cause);
        }
    }

    void requirePurpose(int purpose) throws InvalidKeyException {
        require((rules.getPurposes() & purpose) != 0, KeyStoreException.WRONG_PURPOSE, "Incompatible purpose");
        boolean originates = purpose == KeyProperties.PURPOSE_ENCRYPT || purpose == KeyProperties.PURPOSE_SIGN;
        Date start = rules.getKeyValidityStart();
        Date end = originates ? rules.getKeyValidityForOriginationEnd() : rules.getKeyValidityForConsumptionEnd();
        if (start != null && start.after(new Date())) {
            throw new KeyNotYetValidException();
        } else if (end != null && end.before(new Date())) {
            throw new KeyExpiredException();
        }
    }

    void requireBlockMode(String mode) throws InvalidKeyException {
        require(has(rules.getBlockModes(), mode), KeyStoreException.WRONG_BLOCK_MODE, "Incompatible block mode");
    }

    void requirePadding(String padding) throws InvalidKeyException {
        boolean isAllowed = has(rules.getEncryptionPaddings(), padding) || has(rules.getSignaturePaddings(), padding);
        require(isAllowed, KeyStoreException.WRONG_PADDING, "Incompatible padding mode");
    }

    /** An HMAC key has the one in its algorithm's name. */
    void requireDigest(String digest) throws InvalidKeyException {
        boolean isAllowed = algorithm.equals("Hmac" + digest.replace("-", ""))
                || rules.isDigestsSpecified() && has(rules.getDigests(), digest);
        require(isAllowed, KeyStoreException.WRONG_DIGEST, "Incompatible digest");
    }

    static boolean has(String[] names, String name) {
        return Arrays.stream(names).anyMatch(name::equalsIgnoreCase);
    }

    private static void require(boolean condition, int code, String complaint) throws InvalidKeyException {
        if (!condition) {
            throw new InvalidKeyException("Keystore operation failed", new KeyStoreException(code, complaint));
        }
    }
}
