package dalvik.run.crypto;

import com.android.org.bouncycastle.jce.provider.BouncyCastleProvider;
import dalvik.run.Android;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.util.Locale;

/** The names of algorithms and providers that Android has and the JDK lacks. Android mode has no need of them. */
public final class AndroidNames {
    private AndroidNames() {}

    /** Whether the name is that of one of Android's providers, and the program has installed none so named. */
    public static boolean isBuiltIn(String provider) {
        return !Android.ENABLED && ("BC".equals(provider) || "AndroidOpenSSL".equals(provider))
                && Security.getProvider(provider) == null;
    }

    /** A program's own provider is asked for just the name that the program gave. */
    public static boolean isOfLibrary(Provider provider) {
        return !Android.ENABLED && provider != null && provider.getClass().getClassLoader() == null;
    }

    /** The JDK's name for a cipher. */
    public static String transformation(String name) {
        if (name == null) {
            return null;
        }
        String upper = name.toUpperCase(Locale.ROOT);
        if (upper.endsWith("/PKCS7PADDING")) {
            return name.substring(0, name.lastIndexOf('/')) + "/PKCS5Padding";
        } else if (upper.startsWith("RSA/NONE/")) {
            return "RSA/ECB/" + name.substring("RSA/NONE/".length());
        }
        return switch (upper) {
            case "CHACHA20/POLY1305/NOPADDING" -> "ChaCha20-Poly1305";
            case "ARC4/ECB/NOPADDING", "ARC4/NONE/NOPADDING" -> "ARCFOUR";
            default -> name;
        };
    }

    /** What one of the JDK's providers offers under a name that it does not know, or null. */
    public static Provider.Service service(Provider provider, String type, String algorithm) {
        String name = algorithm.toUpperCase(Locale.ROOT);
        if (name.startsWith("HMAC-") || name.startsWith("HMAC/")) {
            return provider.getService(type, "Hmac" + name.substring("HMAC-".length()));
        } else if (name.startsWith("PB") && provider.getName().equals("SunJCE")
                && (type.equals("Cipher") || type.equals("SecretKeyFactory"))) {
            Provider.Service lent = Passwords.PROVIDER.getService(type, name);
            return lent == null ? null : new Added(provider, type, name, () -> lent.newInstance(null));
        }
        return switch (provider.getName() + " " + type + " " + name) {
            case "SunJCE Cipher ARC4", "SunJCE KeyGenerator ARC4" -> provider.getService(type, "ARCFOUR");
            case "SunJCE Mac AESCMAC" -> new Added(provider, type, name, AesCmac::new);
            case "SunEC Signature ECDSA" -> provider.getService(type, "SHA1withECDSA");
            case "SunEC KeyFactory ECDSA", "SunEC KeyPairGenerator ECDSA" -> provider.getService(type, "EC");
            case "SunRsaSign Signature SHA1WITHRSA/PSS" -> new Added(provider, type, name, () -> new Pss("SHA-1", 20));
            case "SunRsaSign Signature SHA256WITHRSA/PSS" -> new Added(provider, type, name, () -> new Pss("SHA-256", 32));
            case "SunRsaSign Signature SHA384WITHRSA/PSS" -> new Added(provider, type, name, () -> new Pss("SHA-384", 48));
            case "SunRsaSign Signature SHA512WITHRSA/PSS" -> new Added(provider, type, name, () -> new Pss("SHA-512", 64));
            default -> null;
        };
    }

    /** It is made only once a program asks for a password-based algorithm that the JDK lacks. */
    private static final class Passwords {
        static final Provider PROVIDER = new BouncyCastleProvider();
    }

    private interface Factory {
        Object get() throws NoSuchAlgorithmException;
    }

    private static final class Added extends Provider.Service {
        private final Factory factory;

        Added(Provider provider, String type, String algorithm, Factory factory) {
            super(provider, type, algorithm, Added.class.getName(), null, null);
            this.factory = factory;
        }

        @Override
        public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
            return factory.get();
        }

        @Override
        public boolean supportsParameter(Object key) {
            return true;
        }
    }
}
