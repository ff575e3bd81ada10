package android.security.keystore2;

import android.security.keystore.KeyProperties;
import android.security.keystore.KeyProtection;
import dalvik.run.crypto.EntryStore;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.util.List;
import java.util.Map;
import javax.crypto.SecretKey;

/** The {@code KeyStore} over the vault. */
final class Store extends EntryStore<StoredKey> {
    private static final List<String> ALGORITHMS =
            List.of("RSA", "EC", "AES", "HmacSHA1", "HmacSHA224", "HmacSHA256", "HmacSHA384", "HmacSHA512");

    @Override
    protected Map<String, Entry<StoredKey>> entries() {
        return Vault.entries();
    }

    @Override
    protected Key recover(Entry<StoredKey> entry, char[] password) {
        return AndroidKeyStoreKey.of(entry);
    }

    @Override
    protected void put(Entry<StoredKey> entry) {
        Vault.put(entry);
    }

    @Override
    public void engineDeleteEntry(String alias) {
        Vault.delete(alias);
    }

    @Override
    public void engineLoad(InputStream stream, char[] password) {
        if (stream != null || password != null) {
            throw new IllegalArgumentException((stream != null ? "InputStream" : "password") + " not supported");
        }
    }

    @Override
    public void engineStore(OutputStream stream, char[] password) {
        throw new UnsupportedOperationException("Can not serialize AndroidKeyStore to OutputStream");
    }

    @Override
    public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain) throws KeyStoreException {
        if (password != null && password.length > 0) {
            throw new KeyStoreException("entries cannot be protected with passwords");
        } else if (!(key instanceof PrivateKey || key instanceof SecretKey)) {
            throw new KeyStoreException("Only PrivateKey and SecretKey are supported");
        }
        admit(alias, key, key instanceof PrivateKey ? chain : null, null);
    }

    @Override
    public void engineSetEntry(String alias, KeyStore.Entry entry, KeyStore.ProtectionParameter protection)
            throws KeyStoreException {
        if (entry instanceof KeyStore.TrustedCertificateEntry trusted) {
            put(new Entry<>(alias, null, trusted.getTrustedCertificate()));
        } else if (protection != null && !(protection instanceof KeyProtection)) {
            throw new KeyStoreException(
                    "Unsupported protection parameter class: " + protection.getClass()
                            .getName() + ". Supported: " + KeyProtection.class.getName());
        } else if (entry instanceof KeyStore.PrivateKeyEntry pair) {
            admit(alias, pair.getPrivateKey(), pair.getCertificateChain(), (KeyProtection) protection);
        } else if (entry instanceof KeyStore.SecretKeyEntry secret) {
            admit(alias, secret.getSecretKey(), null, (KeyProtection) protection);
        } else {
            throw new KeyStoreException(
                    "Entry must be a PrivateKeyEntry, SecretKeyEntry or TrustedCertificateEntry; was " + entry);
        }
    }

    private void admit(String alias, Key key, Certificate[] chain, KeyProtection rules) throws KeyStoreException {
        boolean isPair = key instanceof PrivateKey;
        if (isPair && !chain[0].getPublicKey().getAlgorithm().equalsIgnoreCase(key.getAlgorithm())) {
            throw new KeyStoreException("Failed to store private key: its certificate is for another algorithm");
        }
        try {
            if (key instanceof AndroidKeyStoreKey handle) {
                // Only its certificates can change.
                if (!handle.alias.equals(alias)) {
                    throw new KeyStoreException("Can only replace keys with same alias: " + alias + " != " + handle.alias);
                }
                put(new Entry<>(alias, Vault.open(handle), chain));
                return;
            } else if (rules == null && !isPair) {
                throw new KeyStoreException("Protection parameters must be specified when importing a symmetric key");
            }
            String algorithm = ALGORITHMS.stream().filter(key.getAlgorithm()::equalsIgnoreCase).findFirst()
                    .orElseThrow(() -> new KeyStoreException("Unsupported key algorithm: " + key.getAlgorithm()));
            byte[] material = key.getEncoded();
            int size = isPair ? sizeOf(chain[0].getPublicKey()) : 8 * material.length;
            rules = rules != null ? rules : anyUse(algorithm);
            Admission.check(algorithm, rules);
            Admission.requireHardware(rules, "Failed to import key");
            if (!isPair) {
                SecretKeys.checkSize(algorithm, size);
            }
            put(new Entry<>(alias, new StoredKey(algorithm, material, size, KeyProperties.ORIGIN_IMPORTED, rules), chain));
        } catch (InvalidAlgorithmParameterException | InvalidKeyException | ProviderException cause) {
            throw new KeyStoreException(cause.getMessage(), cause);
        }
    }

    static int sizeOf(PublicKey key) {
        return key instanceof RSAKey rsa ? rsa.getModulus().bitLength()
                : ((ECKey) key).getParams().getCurve().getField().getFieldSize();
    }

    /** What a key pair may do if it comes by one of the ways that Android had before it had rules. */
    static KeyProtection anyUse(String algorithm) {
        int signing = KeyProperties.PURPOSE_SIGN | KeyProperties.PURPOSE_VERIFY;
        if (algorithm.equals("EC")) {
            return new KeyProtection.Builder(signing)
                    .setDigests("NONE", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512").build();
        }
        return new KeyProtection.Builder(signing | KeyProperties.PURPOSE_ENCRYPT | KeyProperties.PURPOSE_DECRYPT)
                .setDigests("NONE", "MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512")
                .setEncryptionPaddings("NoPadding", "PKCS1Padding", "OAEPPadding").setSignaturePaddings("PKCS1", "PSS")
                .setRandomizedEncryptionRequired(false).build();
    }
}
