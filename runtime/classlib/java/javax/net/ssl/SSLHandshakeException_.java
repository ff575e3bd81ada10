package javax.net.ssl;

import dalvik.run.Define;

class SSLHandshakeException_ extends SSLException {
    @Define
    public SSLHandshakeException_(String message, Throwable cause) {
        super(message, cause);
    }
}
