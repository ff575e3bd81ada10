package android.security.keystore2;

import android.security.KeyStoreException;
import android.security.keystore.KeyProperties;
import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.Rsa;
import dalvik.run.crypto.WholeFlow;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.OAEPParameterSpec;

/**
 * RSA with a private key of the store. OAEP's mask is SHA-1 unless the parameters say otherwise. The public key goes to
 * Conscrypt, which takes the named digest for it, so as on a device the two do not agree by name alone.
 */
final class RsaCipher extends StoreCipher {
    private final String padding;
    /** Null for the other paddings. */
    private OAEPParameterSpec oaep;

    RsaCipher(String padding) {
        this.padding = padding.startsWith("OAEP") ? "OAEPPadding" : padding;
        if (padding.startsWith("OAEP")) {
            oaep = Rsa.oaep(Rsa.digestOf(padding), "SHA-1");
        }
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        StoredKey stored = open(key, "RSA");
        if (oaep != null && parameters instanceof OAEPParameterSpec given
                && given.getMGFParameters() instanceof MGF1ParameterSpec) {
            oaep = given;
        } else if (parameters != null) {
            throw new InvalidAlgorithmParameterException("Unexpected parameters: " + parameters);
        }
        if (encrypting && oaep != null) {
            throw new InvalidKeyException("RSA private keys cannot be used with ENCRYPT_MODE and padding OAEPPadding."
                    + " Only RSA public keys supported for this mode");
        }
        // To encrypt with a private key is to sign with no digest.
        stored.requirePurpose(encrypting ? KeyProperties.PURPOSE_SIGN : KeyProperties.PURPOSE_DECRYPT);
        stored.requirePadding(encrypting && padding.equals("PKCS1Padding") ? "PKCS1" : padding);
        if (encrypting || oaep != null) {
            stored.requireDigest(encrypting ? "NONE" : oaep.getDigestAlgorithm());
        }
        return new Block(new Rsa(stored.privateKey()));
    }

    @Override
    protected int engineGetBlockSize() {
        return 0;
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return oaep == null ? null : parameters("OAEP", oaep);
    }

    private final class Block extends WholeFlow {
        private final Rsa rsa;

        Block(Rsa rsa) {
            this.rsa = rsa;
        }

        @Override
        public int finalSize(int length) {
            return rsa.size;
        }

        @Override
        protected byte[] transform(byte[] input) throws IllegalBlockSizeException, BadPaddingException {
            boolean isRaw = padding.equals("NoPadding");
            if (input.length > (encrypting && !isRaw ? rsa.pkcs1Capacity() : rsa.size)) {
                throw because(new IllegalBlockSizeException(), KeyStoreException.WRONG_LENGTH, "Invalid input length");
            }
            byte[] block = encrypting && !isRaw ? rsa.padPkcs1(input, null)
                    : Bytes.join(new byte[rsa.size - input.length], input);
            byte[] result = rsa.isBelowModulus(block) ? rsa.raise(block) : null;
            if (result != null && !encrypting && !isRaw) {
                result = oaep != null ? rsa.unpadOaep(result, oaep) : rsa.unpadPkcs1(result);
            }
            if (result == null) {
                throw because(new IllegalBlockSizeException(), KeyStoreException.UNKNOWN, "Unknown error");
            }
            return result;
        }
    }
}
