package java.security;

import dalvik.run.Define;

class InvalidParameterException_ extends IllegalArgumentException {
    @Define
    public InvalidParameterException_(String message, Throwable cause) {
        super(message, cause);
    }

    @Define
    public InvalidParameterException_(Throwable cause) {
        super(cause);
    }
}
