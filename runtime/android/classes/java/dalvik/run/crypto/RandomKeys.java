package dalvik.run.crypto;

import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidParameterException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.KeyGeneratorSpi;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/**
 * Makes secret keys. It draws from a generator just what a device draws, since apps that bring the old {@code SHA1PRNG}
 * with them derive their keys so.
 */
public final class RandomKeys extends KeyGeneratorSpi {
    private final String algorithm;
    private int bits;
    private SecureRandom random;

    public RandomKeys(String algorithm) {
        this.algorithm = algorithm;
        bits = switch (algorithm) {
            case "DES" -> 64;
            case "HmacSHA1" -> 160;
            case "DESEDE" -> 168;
            case "ChaCha20" -> 256;
            default -> algorithm.startsWith("HmacSHA") ? Integer.parseInt(algorithm.substring("HmacSHA".length())) : 128;
        };
    }

    @Override
    protected void engineInit(SecureRandom random) {
        this.random = random;
    }

    @Override
    protected void engineInit(AlgorithmParameterSpec spec, SecureRandom random) throws InvalidAlgorithmParameterException {
        throw new InvalidAlgorithmParameterException(
                spec == null ? "No params provided" : "Unknown param type: " + spec.getClass().getName());
    }

    @Override
    protected void engineInit(int size, SecureRandom random) {
        String complaint = switch (algorithm) {
            case "AES" -> size == 128 || size == 192 || size == 256 ? null : "Key size must be either 128, 192, or 256 bits";
            case "ARC4" -> size >= 40 && size <= 2048 ? null : "Key size must be between 40 and 2048 bits";
            case "ChaCha20" -> size == 256 ? null : "Key size must be 256 bits";
            case "DES" -> size == 0 || size > 48 && size <= 64 ? null : "DES key must be 64 bits long.";
            case "DESEDE" -> size == 112 || size == 168 ? null : "Key size must be either 112 or 168 bits";
            default -> size > 0 ? null : "Key size must be positive";
        };
        if (complaint != null) {
            throw new InvalidParameterException(complaint);
        }
        bits = size;
        this.random = random;
    }

    @Override
    protected SecretKey engineGenerateKey() {
        byte[] key = switch (algorithm) {
            case "DES" -> Bytes.withOddParity(Entropy.bytes(8, random));
            case "DESEDE" -> Bytes.withOddParity(Entropy.bytes(24, random));
            default -> Entropy.bytes((bits + 7) / 8, random);
        };
        if (algorithm.equals("DESEDE") && bits == 112) {
            System.arraycopy(key, 0, key, 16, 8);
        }
        return new SecretKeySpec(key, algorithm);
    }
}
