package android.security.keystore2;

import dalvik.run.crypto.EntryStore.Entry;
import javax.crypto.SecretKey;

public final class AndroidKeyStoreSecretKey extends AndroidKeyStoreKey implements SecretKey {
    private static final long serialVersionUID = 1;

    AndroidKeyStoreSecretKey(Entry<StoredKey> entry) {
        super(entry);
    }
}
