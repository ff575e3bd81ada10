package android.security.net.config;

import dalvik.run.crypto.Jdk;
import dalvik.run.crypto.TableProvider;
import java.security.NoSuchAlgorithmException;

public final class NetworkSecurityConfigProvider extends TableProvider {
    private static final long serialVersionUID = 1;

    public NetworkSecurityConfigProvider() {
        super("AndroidNSSP", "1.0", "Android Network Security Policy Provider", "[TrustManagerFactory] PKIX X509;");
    }

    @Override
    protected Object create(String type, String algorithm, Object parameter) throws NoSuchAlgorithmException {
        return Jdk.spi(type, algorithm);
    }
}
