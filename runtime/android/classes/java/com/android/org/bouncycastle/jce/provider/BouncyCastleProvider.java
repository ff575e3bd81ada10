package com.android.org.bouncycastle.jce.provider;

import com.android.org.conscrypt.KeyPairs;
import com.android.org.conscrypt.RsaKeys;
import dalvik.run.crypto.Agreement;
import dalvik.run.crypto.DesKeys;
import dalvik.run.crypto.IvParameters;
import dalvik.run.crypto.Jdk;
import dalvik.run.crypto.RandomKeys;
import dalvik.run.crypto.TableProvider;
import java.security.NoSuchAlgorithmException;
import java.util.Map;

/** The names and behaviour of Android's cut-down Bouncy Castle, over the JDK's primitives. */
public final class BouncyCastleProvider extends TableProvider {
    public static final String PROVIDER_NAME = "BC";

    private static final long serialVersionUID = 1;

    public BouncyCastleProvider() {
        super(PROVIDER_NAME, "1.68", "BouncyCastle Security Provider v1.68", BouncyCastleNames.TABLE);
    }

    @Override
    protected Map<String, String> keysOf(String type, String algorithm) {
        if (type.equals("Cipher") && algorithm.startsWith("AES")) {
            return Map.of("SupportedKeyClasses", "javax.crypto.SecretKey", "SupportedKeyFormats", "RAW");
        }
        boolean isAsymmetric = type.equals("KeyAgreement") || type.equals("Cipher") && algorithm.equals("RSA");
        return isAsymmetric ? Map.of("SupportedKeyFormats", "PKCS#8|X.509") : Map.of();
    }

    @Override
    protected Object create(String type, String algorithm, Object parameter) throws NoSuchAlgorithmException {
        return switch (type) {
            case "AlgorithmParameters" -> switch (algorithm) {
                case "BLOWFISH", "DES" -> new IvParameters(false);
                case "PKCS12PBE" -> Jdk.spi(type, "PBEWithSHA1AndDESede");
                default -> Jdk.spi(type, algorithm.equals("PSS") ? "RSASSA-PSS" : algorithm);
            };
            case "CertStore" -> Jdk.PROVIDERS.getService(type, algorithm).newInstance(parameter);
            case "Cipher" -> cipher(algorithm);
            case "KeyAgreement" -> new Agreement(algorithm);
            case "KeyFactory" -> algorithm.equals("RSA") ? new RsaKeys(true) : Jdk.spi(type, algorithm);
            case "KeyGenerator" -> new RandomKeys(algorithm.equals("BLOWFISH") ? "Blowfish" : algorithm);
            case "KeyPairGenerator" -> algorithm.equals("RSA") ? new KeyPairs(algorithm) : Jdk.spi(type, algorithm);
            case "KeyStore" -> algorithm.equals("PKCS12") ? new Pkcs12Store() : new BksStore(!algorithm.equals("BKS"));
            case "Mac" -> new PasswordMac();
            case "SecretKeyFactory" ->
                    algorithm.equals("DES") ? new DesKeys(algorithm) : new PasswordKeys(PasswordScheme.of(algorithm));
            default -> Jdk.spi(type, algorithm);
        };
    }

    private static Object cipher(String algorithm) throws NoSuchAlgorithmException {
        return switch (algorithm) {
            case "AES", "DES" -> new BlockCipher(algorithm);
            case "BLOWFISH" -> new BlockCipher("Blowfish");
            case "DESEDE" -> new BlockCipher("DESede");
            case "AESWRAP" -> new WrapCipher("AES");
            case "DESEDEWRAP" -> new WrapCipher("DESede");
            case "RSA" -> new RsaCipher();
            default -> {
                PasswordScheme scheme = PasswordScheme.of(algorithm);
                yield scheme.cipher().equals("RC4") ? new PasswordRc4() : new BlockCipher(scheme.cipher(), scheme);
            }
        };
    }
}
