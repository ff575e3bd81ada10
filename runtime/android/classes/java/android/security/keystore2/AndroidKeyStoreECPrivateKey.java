package android.security.keystore2;

import dalvik.run.crypto.EntryStore.Entry;
import java.security.interfaces.ECKey;
import java.security.spec.ECParameterSpec;

public final class AndroidKeyStoreECPrivateKey extends AndroidKeyStorePrivateKey implements ECKey {
    private static final long serialVersionUID = 1;

    private final ECParameterSpec curve;

    AndroidKeyStoreECPrivateKey(Entry<StoredKey> entry, ECParameterSpec curve) {
        super(entry);
        this.curve = curve;
    }

    @Override
    public ECParameterSpec getParams() {
        return curve;
    }
}
