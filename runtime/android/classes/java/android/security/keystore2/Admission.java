package android.security.keystore2;

import android.security.keystore.KeyAuthorizations;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import android.security.keystore.StrongBoxUnavailableException;
import dalvik.run.crypto.Lack;
import java.security.InvalidAlgorithmParameterException;
import java.util.Arrays;

/** The rules that the store refuses to give a new key. The device has no lock screen and no StrongBox. */
final class Admission {
    private Admission() {}

    static void check(String algorithm, KeyAuthorizations rules) throws InvalidAlgorithmParameterException {
        boolean isPair = algorithm.equals("RSA") || algorithm.equals("EC");
        requireKnown("block mode", rules.getBlockModes(), "ECB", "CBC", "CTR", "GCM");
        requireKnown("encryption padding scheme", rules.getEncryptionPaddings(), "NoPadding", "PKCS7Padding",
                "PKCS1Padding", "OAEPPadding");
        requireKnown("signature padding scheme", rules.getSignaturePaddings(), "PKCS1", "PSS");
        String[] digests = rules.isDigestsSpecified() ? rules.getDigests() : new String[0];
        requireKnown("digest algorithm", digests, "NONE", "MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512");
        if (!isPair && rules.getSignaturePaddings().length > 0) {
            throw new InvalidAlgorithmParameterException("Signature paddings not supported for symmetric key algorithms");
        }
        if ((rules.getPurposes() & KeyProperties.PURPOSE_ENCRYPT) != 0 && rules.isRandomizedEncryptionRequired()
                && (isPair ? StoredKey.has(rules.getEncryptionPaddings(), "NoPadding")
                : StoredKey.has(rules.getBlockModes(), "ECB"))) {
            throw new InvalidAlgorithmParameterException("Randomized encryption (IND-CPA) required but may be violated by "
                    + (isPair ? "padding scheme: NoPadding" : "block mode: ECB") + ". See " + rules.getClass()
                    .getName() + " documentation.");
        }
        if (algorithm.startsWith("Hmac") && rules.isDigestsSpecified()) {
            String digest = algorithm.replace("HmacSHA", "SHA-");
            if (digests.length != 1 || !digests[0].equalsIgnoreCase(digest)) {
                throw new InvalidAlgorithmParameterException(
                        "Unsupported digests specification: " + Arrays.toString(digests) + ". Only " + digest
                                + " supported for this HMAC key algorithm");
            }
        }
        if (rules.isUserAuthenticationRequired()) {
            throw new InvalidAlgorithmParameterException(
                    new IllegalStateException("Secure lock screen must be enabled to create keys requiring user authentication"));
        }
    }

    /** These failures come only when the key is made. */
    static void requireHardware(KeyAuthorizations rules, String failure) {
        if (rules.isStrongBoxBacked()) {
            throw new StrongBoxUnavailableException(failure);
        } else if (rules.isUserPresenceRequired() || rules.isUserConfirmationRequired()) {
            throw Lack.of("keys that need the user's presence or confirmation");
        } else if (rules instanceof KeyGenParameterSpec spec && spec.getAttestationChallenge() != null) {
            throw Lack.of("key attestation");
        }
    }

    private static void requireKnown(String kind, String[] given, String... known) throws InvalidAlgorithmParameterException {
        for (String name : given) {
            if (!StoredKey.has(known, name)) {
                throw new InvalidAlgorithmParameterException(new IllegalArgumentException("Unsupported " + kind + ": " + name));
            }
        }
    }
}
