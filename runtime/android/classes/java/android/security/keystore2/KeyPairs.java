package android.security.keystore2;

import android.security.KeyPairGeneratorSpec;
import android.security.keystore.KeyAuthorizations;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import dalvik.run.crypto.Der;
import dalvik.run.crypto.EntryStore.Entry;
import dalvik.run.crypto.Lack;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidParameterException;
import java.security.KeyPair;
import java.security.KeyPairGeneratorSpi;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.util.Locale;
import sun.security.util.DerOutputStream;
import sun.security.x509.CertificateValidity;

/** Makes an RSA or EC key in the store, with a certificate that it has signed itself. */
final class KeyPairs extends KeyPairGeneratorSpi {
    private static final String SPECS = "android.security.keystore.KeyGenParameterSpec or android.security.KeyPairGeneratorSpec";

    private String algorithm;
    private KeyGenParameterSpec spec;
    private KeyAuthorizations rules;
    private KeyPairGeneratorSpi generator;

    KeyPairs(String algorithm) {
        this.algorithm = algorithm;
    }

    @Override
    public void initialize(int size, SecureRandom random) {
        throw new IllegalArgumentException(SPECS + " required to initialize this KeyPairGenerator");
    }

    @Override
    public void initialize(AlgorithmParameterSpec parameters, SecureRandom random) throws InvalidAlgorithmParameterException {
        spec = null;
        KeyGenParameterSpec given;
        if (parameters instanceof KeyPairGeneratorSpec old) {
            algorithm = old.getKeyType() == null ? algorithm : old.getKeyType().toUpperCase(Locale.ROOT);
            given = modernized(old);
            rules = Store.anyUse(algorithm);
        } else if (parameters instanceof KeyGenParameterSpec modern) {
            given = modern;
            rules = modern;
        } else {
            throw new InvalidAlgorithmParameterException("Must supply params of type " + SPECS);
        }
        Admission.check(algorithm, rules);
        if (algorithm.equals("XDH")
                || given.getAlgorithmParameterSpec() instanceof ECGenParameterSpec curve && curve.getName().endsWith("25519")) {
            throw Lack.of("Curve25519 in the key store");
        }
        try {
            generator = new com.android.org.conscrypt.KeyPairs(algorithm);
            if (given.getAlgorithmParameterSpec() != null) {
                generator.initialize(given.getAlgorithmParameterSpec(), null);
            } else if (given.getKeySize() >= 0) {
                generator.initialize(given.getKeySize(), null);
            }
        } catch (InvalidParameterException | NoSuchAlgorithmException cause) {
            throw new InvalidAlgorithmParameterException(
                    "Unsupported " + algorithm + " key size: " + given.getKeySize() + " bits", cause);
        }
        spec = given;
    }

    /** All but its rules. */
    private static KeyGenParameterSpec modernized(KeyPairGeneratorSpec old) {
        KeyGenParameterSpec.Builder builder =
                new KeyGenParameterSpec.Builder(old.getKeystoreAlias(), 0).setCertificateSubject(old.getSubjectDN())
                .setCertificateSerialNumber(old.getSerialNumber()).setCertificateNotBefore(old.getStartDate())
                .setCertificateNotAfter(old.getEndDate());
        if (old.getKeySize() >= 0) {
            builder.setKeySize(old.getKeySize());
        }
        if (old.getAlgorithmParameterSpec() != null) {
            builder.setAlgorithmParameterSpec(old.getAlgorithmParameterSpec());
        }
        return builder.build();
    }

    @Override
    public KeyPair generateKeyPair() {
        if (spec == null) {
            throw new IllegalStateException("Not initialized");
        }
        Admission.requireHardware(rules, "Failed to generate key pair");
        KeyPair pair = generator.generateKeyPair();
        StoredKey key = new StoredKey(algorithm, pair.getPrivate().getEncoded(), Store.sizeOf(pair.getPublic()),
                KeyProperties.ORIGIN_GENERATED, rules);
        try {
            Entry<StoredKey> entry = new Entry<>(spec.getKeystoreAlias(), key, certify(pair));
            Vault.put(entry);
            return new KeyPair(pair.getPublic(), (PrivateKey) AndroidKeyStoreKey.of(entry));
        } catch (GeneralSecurityException | IOException cause) {
            throw new ProviderException("Failed to generate key pair.", cause);
        }
    }

    private Certificate certify(KeyPair pair) throws GeneralSecurityException, IOException {
        boolean isRsa = algorithm.equals("RSA");
        byte[] identifier = isRsa ? Der.sequence(Der.oid("1.2.840.113549.1.1.11"), Der.NULL)
                : Der.sequence(Der.oid("1.2.840.10045.4.3.2"));
        byte[] name = spec.getCertificateSubject().getEncoded();
        DerOutputStream validity = new DerOutputStream();
        new CertificateValidity(spec.getCertificateNotBefore(), spec.getCertificateNotAfter()).encode(validity);
        byte[] body = Der.sequence(Der.explicit(0, Der.integer(2)), Der.integer(spec.getCertificateSerialNumber()),
                identifier, name, validity.toByteArray(), name, pair.getPublic().getEncoded());
        Signature signature = Signature.getInstance(isRsa ? "SHA256withRSA" : "SHA256withECDSA");
        signature.initSign(pair.getPrivate());
        signature.update(body);
        byte[] encoded = Der.sequence(body, identifier, Der.bits(signature.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
    }
}
