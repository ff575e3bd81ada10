package android.security.keystore2;

import android.security.keystore.KeyProperties;
import dalvik.run.crypto.DeviceSignature;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.SignatureException;

/** Signs with a key of the store. Verifying needs only the public key, and so has no rules. */
final class StoreSignature extends DeviceSignature {
    private AndroidKeyStoreKey handle;

    StoreSignature(String algorithm) throws NoSuchAlgorithmException {
        super(algorithm);
    }

    @Override
    protected void engineInitSign(PrivateKey key) throws InvalidKeyException {
        if (!(key instanceof AndroidKeyStorePrivateKey given)) {
            throw new InvalidKeyException("Unsupported private key type: " + key);
        }
        handle = given;
        StoredKey stored = Vault.open(given);
        stored.requirePurpose(KeyProperties.PURPOSE_SIGN);
        stored.requireDigest(digest);
        if (isRsa) {
            stored.requirePadding(isPss ? "PSS" : "PKCS1");
        }
        super.engineInitSign(stored.privateKey());
    }

    @Override
    protected byte[] engineSign() throws SignatureException {
        Vault.spend(handle);
        return super.engineSign();
    }
}
