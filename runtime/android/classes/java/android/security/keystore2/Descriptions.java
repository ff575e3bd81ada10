package android.security.keystore2;

import android.security.keystore.KeyInfo;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactorySpi;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactorySpi;

/** The store's two key factories. They make no keys and export none, and only give a {@code KeyInfo}. */
final class Descriptions {
    private Descriptions() {}

    private static KeyInfo describe(Key key, Class<?> kind) throws InvalidKeySpecException {
        if (!(key instanceof AndroidKeyStoreKey handle)) {
            throw new InvalidKeySpecException(
                    "Only Android KeyStore keys supported: " + (key == null ? null : key.getClass().getName()));
        } else if (kind != KeyInfo.class) {
            throw new InvalidKeySpecException("Key material export of Android KeyStore keys is not supported");
        }
        try {
            StoredKey stored = Vault.open(handle);
            return new KeyInfo(handle.alias, stored.origin(), stored.size(), stored.usesLeft(), stored.rules());
        } catch (InvalidKeyException deleted) {
            throw new InvalidKeySpecException(deleted);
        }
    }

    private static <K extends Key> K same(K key) throws InvalidKeyException {
        if (!(key instanceof AndroidKeyStoreKey)) {
            throw new InvalidKeyException("To import a key into Android Keystore, use KeyStore.setEntry");
        }
        return key;
    }

    private static InvalidKeySpecException useInstead(String what, String generator) {
        return new InvalidKeySpecException(
                "To generate " + what + " in Android Keystore, use " + generator
                        + " initialized with android.security.keystore.KeyGenParameterSpec");
    }

    static final class OfPairs extends KeyFactorySpi {
        @Override
        protected <T extends KeySpec> T engineGetKeySpec(Key key, Class<T> kind) throws InvalidKeySpecException {
            return kind.cast(describe(key, kind));
        }

        @Override
        protected PublicKey engineGeneratePublic(KeySpec spec) throws InvalidKeySpecException {
            throw useInstead("a key pair", "KeyPairGenerator");
        }

        @Override
        protected PrivateKey engineGeneratePrivate(KeySpec spec) throws InvalidKeySpecException {
            throw useInstead("a key pair", "KeyPairGenerator");
        }

        @Override
        protected Key engineTranslateKey(Key key) throws InvalidKeyException {
            return same(key);
        }
    }

    static final class OfSecrets extends SecretKeyFactorySpi {
        @Override
        protected KeySpec engineGetKeySpec(SecretKey key, Class<?> kind) throws InvalidKeySpecException {
            return describe(key, kind);
        }

        @Override
        protected SecretKey engineGenerateSecret(KeySpec spec) throws InvalidKeySpecException {
            throw useInstead("secret key", "KeyGenerator");
        }

        @Override
        protected SecretKey engineTranslateKey(SecretKey key) throws InvalidKeyException {
            return same(key);
        }
    }
}
