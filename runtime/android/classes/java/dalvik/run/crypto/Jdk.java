package dalvik.run.crypto;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.ProviderException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import sun.security.jca.ProviderList;
import sun.security.jca.ProviderList_;

/**
 * The JDK's own providers, which an app does not see. The device's providers take their primitives from here. So do the
 * JDK's TLS, certificates and signed archives, which ask for names and classes of key that no device has.
 */
public final class Jdk {
    public static final ProviderList PROVIDERS = ProviderList_.named("SUN", "SunJCE", "SunRsaSign", "SunEC", "SunJSSE");

    private Jdk() {}

    public static boolean owns(Class<?> type) {
        return type.getClassLoader() == null && (type.getName().startsWith("sun.") || type.getName().startsWith("com.sun."));
    }

    /** Whether it is the JDK's inner code that is now looking for a provider. */
    public static boolean isAsking() {
        for (Class<?> caller : Stack.INSTANCE.classes()) {
            if (!onlyPassesOn(caller)) {
                return owns(caller);
            }
        }
        return false;
    }

    private static boolean onlyPassesOn(Class<?> type) {
        String name = type.getName();
        return type == Stack.class || type == Jdk.class || name.startsWith("java.security.") || name.startsWith("javax.crypto.")
                || name.startsWith("javax.net.") || name.startsWith("sun.security.jca.");
    }

    public static Provider provider(String type, String algorithm) throws NoSuchAlgorithmException {
        return service(type, algorithm).getProvider();
    }

    /** An instance of the class that implements the algorithm. */
    public static Object spi(String type, String algorithm) throws NoSuchAlgorithmException {
        return service(type, algorithm).newInstance(null);
    }

    private static Provider.Service service(String type, String algorithm) throws NoSuchAlgorithmException {
        Provider.Service service = PROVIDERS.getService(type, algorithm);
        if (service == null) {
            throw new NoSuchAlgorithmException(algorithm + " " + type + " not available");
        }
        return service;
    }

    public static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm, provider("MessageDigest", algorithm));
        } catch (NoSuchAlgorithmException cause) {
            throw new ProviderException(cause);
        }
    }

    public static Mac hmac(String digest, byte[] key) {
        String algorithm = "Hmac" + digest.replace("-", "");
        try {
            Mac mac = Mac.getInstance(algorithm, provider("Mac", algorithm));
            // HMAC fills its key up with zeros, so one zero stands for the empty key that SecretKeySpec refuses.
            mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, algorithm));
            return mac;
        } catch (GeneralSecurityException cause) {
            throw new ProviderException(cause);
        }
    }

    /** This is far cheaper than a {@code StackWalker}. It is never installed. */
    @SuppressWarnings("removal")
    private static final class Stack extends SecurityManager {
        static final Stack INSTANCE = new Stack();

        Class<?>[] classes() {
            return getClassContext();
        }
    }
}
