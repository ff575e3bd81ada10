package android.security.keystore;

import android.security.KeyStoreException;
import java.security.ProviderException;

public class StrongBoxUnavailableException extends ProviderException {
    public StrongBoxUnavailableException() {}

    public StrongBoxUnavailableException(String message) {
        super(message, new KeyStoreException(KeyStoreException.NO_SUCH_HARDWARE, "No StrongBox available"));
    }

    public StrongBoxUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }

    public StrongBoxUnavailableException(Throwable cause) {
        super(cause);
    }
}
