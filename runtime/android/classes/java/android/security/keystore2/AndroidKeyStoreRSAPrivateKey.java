package android.security.keystore2;

import dalvik.run.crypto.EntryStore.Entry;
import java.math.BigInteger;
import java.security.interfaces.RSAKey;

public final class AndroidKeyStoreRSAPrivateKey extends AndroidKeyStorePrivateKey implements RSAKey {
    private static final long serialVersionUID = 1;

    private final BigInteger modulus;

    AndroidKeyStoreRSAPrivateKey(Entry<StoredKey> entry, BigInteger modulus) {
        super(entry);
        this.modulus = modulus;
    }

    @Override
    public BigInteger getModulus() {
        return modulus;
    }
}
