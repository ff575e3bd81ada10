package android.util;

import java.io.IOException;

public class Base64DataException extends IOException {
    public Base64DataException(String message) {
        super(message);
    }
}
