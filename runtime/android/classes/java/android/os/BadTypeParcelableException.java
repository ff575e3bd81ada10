package android.os;

/** What was read is not of the class that was asked for. */
class BadTypeParcelableException extends BadParcelableException {
    BadTypeParcelableException(String message) {
        super(message);
    }
}
