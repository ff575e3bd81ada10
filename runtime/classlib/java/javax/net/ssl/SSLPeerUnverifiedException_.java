package javax.net.ssl;

import dalvik.run.Define;

class SSLPeerUnverifiedException_ extends SSLException {
    @Define
    public SSLPeerUnverifiedException_(String message, Throwable cause) {
        super(message, cause);
    }
}
