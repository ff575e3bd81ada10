package java.net;

import dalvik.run.Define;
import java.io.IOException;

class SocketException_ extends IOException {
    @Define
    public SocketException_(String message, Throwable cause) {
        super(message, cause);
    }

    @Define
    public SocketException_(Throwable cause) {
        super(cause);
    }
}
