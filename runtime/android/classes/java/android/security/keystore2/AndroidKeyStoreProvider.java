package android.security.keystore2;

import dalvik.run.crypto.TableProvider;
import java.security.NoSuchAlgorithmException;

/** Makes, keeps and describes keys that an app can use but not read. */
public final class AndroidKeyStoreProvider extends TableProvider {
    private static final long serialVersionUID = 1;

    public AndroidKeyStoreProvider() {
        super("AndroidKeyStore", "1.0", "Android KeyStore security provider", """
                [KeyStore] AndroidKeyStore;
                [KeyPairGenerator] EC; RSA; XDH;
                [KeyFactory] EC; RSA; XDH;
                [KeyGenerator] AES; HmacSHA1; HmacSHA224; HmacSHA256; HmacSHA384; HmacSHA512;
                [SecretKeyFactory] AES; HmacSHA1; HmacSHA224; HmacSHA256; HmacSHA384; HmacSHA512;
                [KeyAgreement] ECDH;
                """);
    }

    @Override
    protected Object create(String type, String algorithm, Object parameter) throws NoSuchAlgorithmException {
        return switch (type) {
            case "KeyStore" -> new Store();
            case "KeyPairGenerator" -> new KeyPairs(algorithm);
            case "KeyFactory" -> new Descriptions.OfPairs();
            case "KeyGenerator" -> new SecretKeys(algorithm);
            case "SecretKeyFactory" -> new Descriptions.OfSecrets();
            default -> new StoreAgreement();
        };
    }
}
