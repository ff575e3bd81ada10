package java.io;

import dalvik.run.Define;

class InvalidObjectException_ extends ObjectStreamException_ {
    @Define
    public InvalidObjectException_(String message, Throwable cause) {
        super(message, cause);
    }
}
