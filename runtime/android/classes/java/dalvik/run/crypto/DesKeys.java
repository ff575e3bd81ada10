package dalvik.run.crypto;

import java.security.InvalidKeyException;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactorySpi;
import javax.crypto.spec.DESKeySpec;
import javax.crypto.spec.DESedeKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** The factory of keys for {@code DES} or {@code DESEDE}. Unlike the JDK's, it leaves their parity bits as they are. */
public final class DesKeys extends SecretKeyFactorySpi {
    private final String algorithm;
    private final boolean isTriple;

    public DesKeys(String algorithm) {
        this.algorithm = algorithm;
        isTriple = !algorithm.equals("DES");
    }

    @Override
    protected SecretKey engineGenerateSecret(KeySpec spec) throws InvalidKeySpecException {
        if (spec instanceof SecretKeySpec key) {
            requireParity(key, "SecretKeySpec");
            return isTriple ? key : new SecretKeySpec(key.getEncoded(), algorithm);
        } else if (!isTriple && spec instanceof DESKeySpec single) {
            return new SecretKeySpec(single.getKey(), algorithm);
        } else if (isTriple && spec instanceof DESedeKeySpec triple) {
            return new SecretKeySpec(triple.getKey(), algorithm);
        }
        throw unsupported(spec == null ? null : spec.getClass());
    }

    @Override
    protected KeySpec engineGetKeySpec(SecretKey key, Class<?> kind) throws InvalidKeySpecException {
        if (key == null) {
            throw new InvalidKeySpecException("Null SecretKey");
        } else if (kind == SecretKeySpec.class) {
            requireParity(key, "SecretKey");
            return new SecretKeySpec(key.getEncoded(), algorithm);
        } else if (kind != (isTriple ? DESedeKeySpec.class : DESKeySpec.class)) {
            throw unsupported(kind);
        }
        try {
            return isTriple ? new DESedeKeySpec(key.getEncoded()) : new DESKeySpec(key.getEncoded());
        } catch (InvalidKeyException cause) {
            throw new InvalidKeySpecException(cause);
        }
    }

    @Override
    protected SecretKey engineTranslateKey(SecretKey key) throws InvalidKeyException {
        if (key == null || !isTriple && !key.getAlgorithm().equalsIgnoreCase(algorithm)) {
            throw new InvalidKeyException("Key not of type " + algorithm + ".");
        }
        return new SecretKeySpec(key.getEncoded(), key.getAlgorithm());
    }

    private void requireParity(SecretKey key, String what) throws InvalidKeySpecException {
        try {
            if (isTriple && !DESedeKeySpec.isParityAdjusted(key.getEncoded(), 0)) {
                throw new InvalidKeySpecException(what + " is not a parity-adjusted DESEDE key");
            }
        } catch (InvalidKeyException cause) {
            throw new InvalidKeySpecException(cause);
        }
    }

    private InvalidKeySpecException unsupported(Class<?> kind) {
        return new InvalidKeySpecException(
                isTriple && kind != null ? "Unsupported KeySpec class: " + kind.getName() : "Invalid KeySpec");
    }
}
