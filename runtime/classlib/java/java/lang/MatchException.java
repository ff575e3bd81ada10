package java.lang;

/** Thrown by code compiled for Java 21 when no case of an exhaustive switch applies, or a record's accessor throws. */
public final class MatchException extends RuntimeException {
    private static final long serialVersionUID = 0L;

    public MatchException(String message, Throwable cause) {
        super(message, cause);
    }
}
