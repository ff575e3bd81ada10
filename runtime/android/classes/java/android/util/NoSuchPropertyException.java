package android.util;

public class NoSuchPropertyException extends RuntimeException {
    public NoSuchPropertyException(String message) {
        super(message);
    }
}
