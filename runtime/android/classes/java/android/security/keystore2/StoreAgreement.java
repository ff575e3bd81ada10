package android.security.keystore2;

import android.security.keystore.KeyProperties;
import dalvik.run.crypto.Agreement;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;

final class StoreAgreement extends Agreement {
    StoreAgreement() throws NoSuchAlgorithmException {
        super("ECDH");
    }

    @Override
    protected Key resolve(Key key) throws InvalidKeyException {
        if (!(key instanceof AndroidKeyStorePrivateKey handle)) {
            throw new InvalidKeyException("Only Android KeyStore private keys supported. Key: " + key);
        }
        StoredKey stored = Vault.open(handle);
        stored.requirePurpose(KeyProperties.PURPOSE_AGREE_KEY);
        Vault.spend(handle);
        return stored.privateKey();
    }
}
