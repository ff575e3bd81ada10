package android.security.keystore2;

import android.security.keystore.KeyProperties;
import dalvik.run.crypto.Hmac;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;

final class StoreMac extends Hmac {
    private AndroidKeyStoreKey handle;

    StoreMac(String algorithm) {
        super(algorithm.replace("HmacSHA", "SHA-"));
    }

    @Override
    protected byte[] secretOf(Key key, AlgorithmParameterSpec parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (!(key instanceof AndroidKeyStoreSecretKey given)) {
            throw new InvalidKeyException("Only Android KeyStore secret keys supported. Key: " + key);
        } else if (parameters != null) {
            throw new InvalidAlgorithmParameterException("Unsupported algorithm parameters: " + parameters);
        }
        handle = given;
        StoredKey stored = Vault.open(given);
        stored.requirePurpose(KeyProperties.PURPOSE_SIGN);
        stored.requireDigest(digest);
        return stored.material();
    }

    @Override
    protected byte[] engineDoFinal() {
        Vault.spend(handle);
        return super.engineDoFinal();
    }
}
