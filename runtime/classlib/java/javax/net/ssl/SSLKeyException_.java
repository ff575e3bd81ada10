package javax.net.ssl;

import dalvik.run.Define;

class SSLKeyException_ extends SSLException {
    @Define
    public SSLKeyException_(String message, Throwable cause) {
        super(message, cause);
    }
}
