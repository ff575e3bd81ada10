package com.android.org.conscrypt;

import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.FlowCipher;
import dalvik.run.crypto.Rsa;
import dalvik.run.crypto.WholeFlow;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.util.List;
import java.util.Locale;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.OAEPParameterSpec;

/** With no padding, a decrypted block keeps its leading zeros. OAEP's mask has the digest that the name gives. */
final class RsaCipher extends FlowCipher {
    private static final List<String> OAEP_DIGESTS = List.of("SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512");

    private final boolean isPkcs1;
    /** Null for the other paddings. */
    private OAEPParameterSpec oaep;
    private Rsa rsa;

    RsaCipher(String padding) {
        isPkcs1 = padding.equals("PKCS1Padding");
        if (padding.startsWith("OAEP")) {
            String digest = Rsa.digestOf(padding);
            oaep = Rsa.oaep(digest, digest);
        }
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (parameters != null && !(oaep != null && parameters instanceof OAEPParameterSpec)) {
            throw new InvalidAlgorithmParameterException(
                    oaep != null ? "Only OAEPParameterSpec accepted in OAEP mode"
                            : "unknown param type: " + parameters.getClass().getName());
        } else if (oaep != null && !(encrypting ? key instanceof PublicKey : key instanceof PrivateKey)) {
            throw new InvalidKeyException(
                    encrypting ? "Only public keys may be used to encrypt" : "Only private keys may be used to decrypt");
        } else if (!Rsa.isKey(key)) {
            throw new InvalidKeyException(key == null ? "RSA private or public key is null" : "Need RSA private or public key");
        }
        if (parameters instanceof OAEPParameterSpec given) {
            if (!(given.getMGFParameters() instanceof MGF1ParameterSpec mask)) {
                throw new InvalidAlgorithmParameterException("Only MGF1 supported as mask generation function");
            }
            requireKnown(given.getDigestAlgorithm());
            requireKnown(mask.getDigestAlgorithm());
            oaep = given;
        }
        rsa = new Rsa(key);
        return new Block();
    }

    private static void requireKnown(String digest) throws InvalidAlgorithmParameterException {
        if (!OAEP_DIGESTS.contains(digest.toUpperCase(Locale.ROOT))) {
            throw new InvalidAlgorithmParameterException(new NoSuchAlgorithmException("Unsupported algorithm: " + digest));
        }
    }

    private int capacity() {
        return oaep != null ? rsa.oaepCapacity(oaep) : isPkcs1 ? rsa.pkcs1Capacity() : rsa.size;
    }

    @Override
    protected int engineGetBlockSize() {
        if (rsa == null) {
            throw new IllegalStateException("cipher is not initialized");
        }
        return encrypting ? capacity() : rsa.size;
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return oaep == null || rsa == null ? null : parameters("OAEP", oaep);
    }

    /** Only the size of the result counts, and that is known once it is there. */
    @Override
    protected void requireRoom(int room, int length, boolean isFinal) throws ShortBufferException {
        if (isFinal && encrypting && room < rsa.size) {
            throw new ShortBufferException("output buffer is too small " + room + " < " + rsa.size);
        }
    }

    @Override
    protected byte[] nothing() {
        return new byte[0];
    }

    private final class Block extends WholeFlow {
        @Override
        public int finalSize(int length) {
            return encrypting ? rsa.size : capacity();
        }

        @Override
        protected byte[] transform(byte[] input) throws IllegalBlockSizeException, BadPaddingException {
            if (input.length > rsa.size) {
                throw new IllegalBlockSizeException("input must be under " + rsa.size + " bytes");
            } else if (oaep == null && !isPkcs1) {
                return raise(Bytes.join(new byte[rsa.size - input.length], input));
            }
            return encrypting ? encrypt(input) : decrypt(input);
        }

        private byte[] raise(byte[] block) throws IllegalBlockSizeException, BadPaddingException {
            if (!rsa.isBelowModulus(block)) {
                throw new IllegalBlockSizeException(BoringErrors.TOO_LARGE_FOR_MODULUS);
            }
            return rsa.raise(block);
        }

        private byte[] encrypt(byte[] message) throws IllegalBlockSizeException, BadPaddingException {
            if (message.length > capacity() && rsa.isPrivate()) {
                throw new BadPaddingException(BoringErrors.TOO_LARGE_TO_SIGN);
            } else if (message.length > capacity()) {
                throw new IllegalBlockSizeException(BoringErrors.TOO_LARGE_FOR_KEY);
            }
            return raise(isPkcs1 ? rsa.padPkcs1(message, null) : rsa.padOaep(message, oaep, null));
        }

        private byte[] decrypt(byte[] block) throws IllegalBlockSizeException, BadPaddingException {
            if (block.length != rsa.size) {
                throw new BadPaddingException(BoringErrors.NOT_ONE_BLOCK);
            }
            byte[] message = isPkcs1 ? rsa.unpadPkcs1(raise(block)) : rsa.unpadOaep(raise(block), oaep);
            if (message == null) {
                throw new BadPaddingException(
                        !isPkcs1 ? BoringErrors.BAD_OAEP : rsa.isPrivate() ? BoringErrors.BAD_PKCS1 : BoringErrors.BLOCK_TYPE);
            }
            return message;
        }
    }
}
