package android.security.keystore2;

import android.security.KeyStoreException;
import dalvik.run.crypto.FlowCipher;
import java.security.InvalidKeyException;
import java.security.Key;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.ShortBufferException;

/** What the store's ciphers share. Their exceptions have no message: the reason is in the cause. */
abstract class StoreCipher extends FlowCipher {
    private AndroidKeyStoreKey handle;

    final StoredKey open(Key key, String algorithm) throws InvalidKeyException {
        if (!(key instanceof AndroidKeyStoreKey given)) {
            throw new InvalidKeyException("Unsupported key: " + (key == null ? null : key.getClass().getName()));
        } else if (!key.getAlgorithm().equals(algorithm)) {
            throw new InvalidKeyException(
                    "Unsupported key algorithm: " + key.getAlgorithm() + ". Only " + algorithm + " supported");
        }
        handle = given;
        return Vault.open(given);
    }

    static <E extends Exception> E because(E exception, int code, String reason) {
        exception.initCause(new KeyStoreException(code, reason));
        return exception;
    }

    @Override
    protected byte[] finish() throws IllegalBlockSizeException, BadPaddingException {
        byte[] rest = flow.finish();
        Vault.spend(handle);
        return rest;
    }

    /** With padding, only the end tells how much room is needed. */
    @Override
    protected final void requireRoom(int room, int length, boolean isFinal) throws ShortBufferException {
        if (room < flow.updateSize(length)) {
            throw new ShortBufferException(
                    "Output buffer too short. Produced: " + flow.updateSize(length) + ", available: " + room);
        }
    }

    @Override
    protected final byte[] nothing() {
        return null;
    }
}
