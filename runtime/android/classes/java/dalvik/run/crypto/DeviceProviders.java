package dalvik.run.crypto;

import android.security.keystore2.AndroidKeyStoreBCWorkaroundProvider;
import android.security.keystore2.AndroidKeyStoreProvider;
import android.security.net.config.NetworkSecurityConfigProvider;
import com.android.org.bouncycastle.jce.provider.BouncyCastleProvider;
import com.android.org.conscrypt.JSSEProvider;
import com.android.org.conscrypt.OpenSSLProvider;
import dalvik.run.app.AppManifest;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.Properties;
import sun.security.jca.ProviderList;
import sun.security.jca.ProviderList_;
import sun.security.jca.Providers_;
import sun.security.provider.CertPathProvider;

/** The providers and security properties that an app's process starts with. */
public final class DeviceProviders {
    private DeviceProviders() {}

    /** Each is made when a search first reaches it. */
    public static ProviderList list() {
        return ProviderList_.named("AndroidNSSP", "AndroidOpenSSL", "CertPathProvider", "AndroidKeyStoreBCWorkaround", "BC",
                "HarmonyJSSE", "AndroidKeyStore");
    }

    /** Null if no provider of the device has that name. */
    public static Provider create(String name) {
        return switch (name) {
            case "AndroidNSSP" -> new NetworkSecurityConfigProvider();
            case "AndroidOpenSSL" -> new OpenSSLProvider();
            case "CertPathProvider" -> new CertPathProvider();
            case "AndroidKeyStoreBCWorkaround" -> new AndroidKeyStoreBCWorkaroundProvider();
            case "BC" -> new BouncyCastleProvider();
            case "HarmonyJSSE" -> new JSSEProvider();
            case "AndroidKeyStore" -> new AndroidKeyStoreProvider();
            default -> null;
        };
    }

    /**
     * The first installed service, if it is of a type that suits the JDK's inner code too; otherwise null. So the certificates
     * of a connection or an archive are the device's, and the commonest searches need not learn who is asking.
     */
    public static Provider.Service shared(String type, String algorithm) {
        return switch (type) {
            case "MessageDigest", "Mac", "CertificateFactory", "SSLContext" -> Providers_.installed().getService(type, algorithm);
            default -> null;
        };
    }

    /** An app that targets Android 9 or later may not name Bouncy Castle for RSA keys, though a search still falls back on it. */
    public static void refuseIfWithdrawn(Provider.Service service, String algorithm) throws NoSuchAlgorithmException {
        if (service.getType().equals("KeyFactory") && algorithm.equalsIgnoreCase("RSA")
                && service.getProvider() instanceof BouncyCastleProvider && AppManifest.targetSdk() > 27) {
            throw new NoSuchAlgorithmException("The BC provider no longer provides an implementation for KeyFactory." + algorithm
                    + ".  Please see https://android-developers.googleblog.com/2018/03/cryptography-changes-in-android-p.html"
                    + " for more details.");
        }
    }

    /** Whether the installed provider that an engine has settled on must give way, as it does not take the next key. */
    public static boolean refuses(Provider provider, String type, String algorithm, Key key) {
        Provider.Service service = provider.getService(type, algorithm);
        return key != null && service != null && !service.supportsParameter(key);
    }

    /** The JDK's other properties stay, since its TLS reads them. */
    public static void adjust(Properties properties) {
        int position = 1;
        while (properties.remove("security.provider." + position) != null) {
            position++;
        }
        // The framework installs the other three itself.
        properties.put("security.provider.1", "com.android.org.conscrypt.OpenSSLProvider");
        properties.put("security.provider.2", "sun.security.provider.CertPathProvider");
        properties.put("security.provider.3", "com.android.org.bouncycastle.jce.provider.BouncyCastleProvider");
        properties.put("security.provider.4", "com.android.org.conscrypt.JSSEProvider");
        properties.put("cert.provider.x509v1", "com.android.org.conscrypt.LegacyCertificate");
        properties.put("keystore.type", "BKS");
        properties.put("ssl.KeyManagerFactory.algorithm", "PKIX");
        properties.put("securerandom.strongAlgorithms", "SHA1PRNG:AndroidOpenSSL");
        properties.put("jdk.certpath.disabledAlgorithms", "MD2, MD4, RSA keySize < 1024, DSA keySize < 1024, EC keySize < 160");
        // With this, an APK that is signed with SHA-1 would seem to have no signer.
        properties.remove("jdk.jar.disabledAlgorithms");
    }
}
