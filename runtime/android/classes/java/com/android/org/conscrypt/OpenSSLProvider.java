package com.android.org.conscrypt;

import dalvik.run.crypto.AesCmac;
import dalvik.run.crypto.Agreement;
import dalvik.run.crypto.DesKeys;
import dalvik.run.crypto.DeviceSignature;
import dalvik.run.crypto.IvParameters;
import dalvik.run.crypto.Jdk;
import dalvik.run.crypto.RandomKeys;
import dalvik.run.crypto.TableProvider;
import java.security.NoSuchAlgorithmException;
import java.util.Map;

/** Conscrypt's names and behaviour, over the JDK's primitives. */
public final class OpenSSLProvider extends TableProvider {
    private static final long serialVersionUID = 1;
    private static final String RSA_KEYS = "java.security.interfaces.RSAPrivateKey|java.security.interfaces.RSAPublicKey";

    public OpenSSLProvider() {
        super("AndroidOpenSSL", "1.0", "Android's OpenSSL-backed security provider", ConscryptNames.TABLE);
    }

    @Override
    protected Map<String, String> keysOf(String type, String algorithm) {
        return switch (type) {
            case "Cipher", "Mac" -> algorithm.startsWith("RSA") ? Map.of("SupportedKeyClasses", RSA_KEYS)
                    : Map.of("SupportedKeyFormats", "RAW");
            case "Signature" -> Map.of("SupportedKeyFormats", "PKCS#8|X.509");
            case "KeyAgreement" -> Map.of("SupportedKeyFormats", "PKCS#8");
            default -> Map.of();
        };
    }

    @Override
    protected Object create(String type, String algorithm, Object parameter) throws NoSuchAlgorithmException {
        return switch (type) {
            case "AlgorithmParameters" -> switch (algorithm) {
                case "AES", "ChaCha20", "DESEDE" -> new IvParameters(true);
                default -> Jdk.spi(type, algorithm.equals("PSS") ? "RSASSA-PSS" : algorithm);
            };
            case "CertificateFactory" -> new OpenSSLX509CertificateFactory();
            case "Cipher" -> cipher(algorithm.split("/"));
            case "KeyAgreement" -> new Agreement(algorithm);
            case "KeyFactory" -> algorithm.equals("XDH") ? Jdk.spi(type, "X25519")
                    : algorithm.equals("EC") ? new EcKeys() : new RsaKeys(false);
            case "KeyGenerator" -> new RandomKeys(algorithm);
            case "KeyManagerFactory" -> Jdk.spi(type, "SunX509");
            case "KeyPairGenerator" -> algorithm.equals("XDH") ? Jdk.spi(type, "X25519") : new KeyPairs(algorithm);
            case "Mac" -> algorithm.equals("AESCMAC") ? new AesCmac() : Jdk.spi(type, algorithm);
            case "SecretKeyFactory" -> new DesKeys(algorithm);
            case "SecureRandom" -> new OpenSSLRandom();
            case "Signature" -> new DeviceSignature(algorithm);
            default -> Jdk.spi(type, algorithm);
        };
    }

    private static Object cipher(String[] parts) {
        if (parts.length == 1) {
            return new PlainCipher(parts[0], "ECB", false);
        } else if (parts[0].equals("RSA")) {
            return new RsaCipher(parts[2]);
        }
        return switch (parts[1]) {
            case "GCM" -> new AeadCipher(parts[0], "GCM");
            case "GCM-SIV" -> new AeadCipher(parts[0], "GCM_SIV");
            case "Poly1305" -> new AeadCipher(parts[0], "POLY1305");
            default -> new PlainCipher(parts[0], parts[1], parts[2].equals("PKCS5Padding"));
        };
    }
}
