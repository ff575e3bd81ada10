package android.security;

/** Why the key store refused, by KeyMint's code. It is only ever the cause of another exception. */
public class KeyStoreException extends Exception {
    public static final int ERROR_KEYMINT_FAILURE = 10;
    public static final int ERROR_UNIMPLEMENTED = 12;
    public static final int ERROR_INCORRECT_USAGE = 13;
    public static final int RETRY_NEVER = 1;

    // KeyMint's codes, which are not part of Android's API.
    public static final int WRONG_PURPOSE = -3;
    public static final int WRONG_BLOCK_MODE = -8;
    public static final int WRONG_PADDING = -11;
    public static final int WRONG_DIGEST = -13;
    public static final int WRONG_LENGTH = -21;
    public static final int WRONG_TAG = -30;
    public static final int WRONG_ARGUMENT = -38;
    public static final int NO_SUCH_HARDWARE = -68;
    public static final int UNKNOWN = -1000;

    private final int code;

    public KeyStoreException(int code, String message) {
        super(message);
        this.code = code;
    }

    public int getErrorCode() {
        return code;
    }

    public int getNumericErrorCode() {
        return switch (code) {
            case WRONG_PURPOSE, WRONG_BLOCK_MODE, WRONG_PADDING, WRONG_DIGEST, WRONG_LENGTH -> ERROR_INCORRECT_USAGE;
            case NO_SUCH_HARDWARE -> ERROR_UNIMPLEMENTED;
            default -> ERROR_KEYMINT_FAILURE;
        };
    }

    public boolean isSystemError() {
        return code == NO_SUCH_HARDWARE || code == UNKNOWN;
    }

    /** None of the failures above passes with time, or with the user's help. */
    public boolean isTransientFailure() {
        return false;
    }

    public boolean requiresUserAuthentication() {
        return false;
    }

    public int getRetryPolicy() {
        return RETRY_NEVER;
    }
}
