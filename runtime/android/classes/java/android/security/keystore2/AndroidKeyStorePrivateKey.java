package android.security.keystore2;

import dalvik.run.crypto.EntryStore.Entry;
import java.security.PrivateKey;

public abstract class AndroidKeyStorePrivateKey extends AndroidKeyStoreKey implements PrivateKey {
    private static final long serialVersionUID = 1;

    AndroidKeyStorePrivateKey(Entry<StoredKey> entry) {
        super(entry);
    }
}
