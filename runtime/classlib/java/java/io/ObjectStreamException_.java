package java.io;

import dalvik.run.Define;

class ObjectStreamException_ extends IOException {
    @Define
    protected ObjectStreamException_(String message, Throwable cause) {
        super(message, cause);
    }

    @Define
    protected ObjectStreamException_(Throwable cause) {
        super(cause);
    }
}
