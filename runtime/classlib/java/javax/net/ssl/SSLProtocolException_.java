package javax.net.ssl;

import dalvik.run.Define;

class SSLProtocolException_ extends SSLException {
    @Define
    public SSLProtocolException_(String message, Throwable cause) {
        super(message, cause);
    }
}
