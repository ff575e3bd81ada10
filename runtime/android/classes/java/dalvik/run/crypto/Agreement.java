package dalvik.run.crypto;

import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Locale;
import javax.crypto.KeyAgreement;
import javax.crypto.KeyAgreementSpi;
import javax.crypto.SecretKey;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.SecretKeySpec;

/** One of the JDK's key agreements, whose secret may be asked for again, and as a key of any algorithm. */
public class Agreement extends KeyAgreementSpi {
    private final KeyAgreement inner;
    private byte[] secret;

    public Agreement(String algorithm) throws NoSuchAlgorithmException {
        inner = KeyAgreement.getInstance(algorithm, Jdk.provider("KeyAgreement", algorithm));
    }

    /** The key that the computation uses in place of the app's. */
    protected Key resolve(Key key) throws InvalidKeyException {
        return key;
    }

    @Override
    protected void engineInit(Key key, SecureRandom random) throws InvalidKeyException {
        secret = null;
        inner.init(resolve(key), random);
    }

    @Override
    protected void engineInit(Key key, AlgorithmParameterSpec spec, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        secret = null;
        inner.init(resolve(key), spec, random);
    }

    @Override
    protected Key engineDoPhase(Key key, boolean isLast) throws InvalidKeyException {
        Key intermediate = inner.doPhase(key, isLast);
        secret = isLast ? inner.generateSecret() : null;
        return intermediate;
    }

    @Override
    protected byte[] engineGenerateSecret() {
        if (secret == null) {
            throw new IllegalStateException("Key agreement not completed");
        }
        return secret.clone();
    }

    @Override
    protected int engineGenerateSecret(byte[] out, int to) throws ShortBufferException {
        byte[] result = engineGenerateSecret();
        if (result.length > out.length - to) {
            throw new ShortBufferException("Needed: " + result.length + ", available: " + (out.length - to));
        }
        System.arraycopy(result, 0, out, to, result.length);
        return result.length;
    }

    /** Conscrypt's key is the whole secret. Diffie-Hellman is Bouncy Castle's, which cuts it for the ciphers that it knows. */
    @Override
    protected SecretKey engineGenerateSecret(String algorithm) {
        byte[] whole = engineGenerateSecret();
        byte[] key = !inner.getAlgorithm().equals("DH") ? whole : switch (algorithm.toUpperCase(Locale.ROOT)) {
            case "DES" -> Bytes.withOddParity(Arrays.copyOf(whole, 8));
            case "DESEDE" -> Bytes.withOddParity(Arrays.copyOf(whole, 24));
            case "BLOWFISH" -> Arrays.copyOf(whole, 16);
            case "AES" -> Arrays.copyOf(whole, 32);
            default -> whole;
        };
        return new SecretKeySpec(key, algorithm);
    }
}
