package android.security.keystore2;

import dalvik.run.crypto.EntryStore.Entry;
import java.security.Key;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;

/** What an app holds: the name of a key, and none of its bytes. */
public abstract class AndroidKeyStoreKey implements Key {
    private static final long serialVersionUID = 1;

    final String alias;
    final long id;
    private final String algorithm;

    AndroidKeyStoreKey(Entry<StoredKey> entry) {
        alias = entry.alias();
        id = entry.key().id();
        algorithm = entry.key().algorithm();
    }

    static AndroidKeyStoreKey of(Entry<StoredKey> entry) {
        return switch (entry.key().algorithm()) {
            case "RSA" -> new AndroidKeyStoreRSAPrivateKey(entry, ((RSAKey) entry.chain().get(0).getPublicKey()).getModulus());
            case "EC" -> new AndroidKeyStoreECPrivateKey(entry, ((ECKey) entry.chain().get(0).getPublicKey()).getParams());
            default -> new AndroidKeyStoreSecretKey(entry);
        };
    }

    @Override
    public String getAlgorithm() {
        return algorithm;
    }

    @Override
    public String getFormat() {
        return null;
    }

    @Override
    public byte[] getEncoded() {
        return null;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof AndroidKeyStoreKey key && key.id == id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
