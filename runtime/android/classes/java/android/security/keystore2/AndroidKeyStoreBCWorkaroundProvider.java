package android.security.keystore2;

import dalvik.run.crypto.TableProvider;
import java.security.NoSuchAlgorithmException;
import java.util.Map;

/** Computes with the key store's keys. It comes before Bouncy Castle, which would accept them and then fail. */
public final class AndroidKeyStoreBCWorkaroundProvider extends TableProvider {
    private static final long serialVersionUID = 1;

    public AndroidKeyStoreBCWorkaroundProvider() {
        super("AndroidKeyStoreBCWorkaround", "1.0", "Android KeyStore security provider to work around Bouncy Castle",
                OperationNames.TABLE);
    }

    @Override
    protected Map<String, String> keysOf(String type, String algorithm) {
        boolean isSecret = type.equals("Mac") || algorithm.startsWith("AES");
        return Map.of("SupportedKeyClasses",
                (isSecret ? AndroidKeyStoreSecretKey.class : AndroidKeyStorePrivateKey.class).getName());
    }

    @Override
    protected Object create(String type, String algorithm, Object parameter) throws NoSuchAlgorithmException {
        String[] parts = algorithm.split("/");
        return switch (type) {
            case "Mac" -> new StoreMac(algorithm);
            case "Signature" -> new StoreSignature(algorithm);
            default -> parts[0].equals("AES") ? new AesCipher(parts[1], parts[2]) : new RsaCipher(parts[2]);
        };
    }
}
