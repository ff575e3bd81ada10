package com.sun.crypto.provider;

import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Bytes;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.util.Arrays;

/** The JDK's block ciphers and modes, without its rules on keys, buffers and padding. */
public final class RawBlocks implements Blocks {
    private final FeedbackCipher chain;
    private final boolean encrypting;

    /** Only {@code CFB} and {@code OFB} have a segment, which is in bytes. */
    public RawBlocks(String algorithm, String mode, int segment, boolean encrypting, byte[] key, byte[] iv)
            throws InvalidKeyException {
        SymmetricCipher cipher = switch (algorithm) {
            case "AES" -> new AESCrypt();
            case "DES" -> new DESCrypt();
            case "DESede" -> new DESedeCrypt();
            case "Blowfish" -> new BlowfishCrypt();
            case "RC2" -> new RC2Crypt();
            case "Twofish" -> new Twofish();
            default -> throw new IllegalArgumentException(algorithm);
        };
        chain = switch (mode) {
            case "ECB" -> new ElectronicCodeBook(cipher);
            case "CBC" -> new CipherBlockChaining(cipher);
            case "CFB" -> new CipherFeedback(cipher, segment);
            case "OFB" -> new OutputFeedback(cipher, segment);
            case "CTR" -> new CounterMode(cipher);
            default -> throw new IllegalArgumentException(mode);
        };
        this.encrypting = encrypting;
        boolean hasTwoKeys = algorithm.equals("DESede") && key.length == 16;
        try {
            chain.init(!encrypting, algorithm, hasTwoKeys ? Bytes.join(key, Arrays.copyOf(key, 8)) : key, iv);
        } catch (InvalidAlgorithmParameterException cause) {
            throw new InvalidKeyException(cause);
        }
    }

    /** Each block by itself. */
    public RawBlocks(String algorithm, boolean encrypting, byte[] key) throws InvalidKeyException {
        this(algorithm, "ECB", 0, encrypting, key, null);
    }

    public static int blockSize(String algorithm) {
        return algorithm.equals("AES") || algorithm.equals("Twofish") ? 16 : 8;
    }

    @Override
    public void process(byte[] in, int from, int length, byte[] out, int to) {
        if (encrypting) {
            chain.encrypt(in, from, length, out, to);
        } else {
            chain.decrypt(in, from, length, out, to);
        }
    }

    @Override
    public void reset() {
        chain.reset();
    }
}
