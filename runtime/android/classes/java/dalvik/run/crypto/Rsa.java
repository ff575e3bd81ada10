package dalvik.run.crypto;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.Key;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.MGF1ParameterSpec;
import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import sun.security.rsa.RSACore;

/** RSA and the paddings of RFC 8017 for one key. Unlike the JDK's cipher it takes a key of any size, and either way round. */
public final class Rsa {
    private static final int PKCS1_OVERHEAD = 11;

    private final Key key;
    private final BigInteger modulus;
    /** Of a block, in bytes. */
    public final int size;

    /** The key is an {@code RSAPublicKey} or an {@code RSAPrivateKey}. */
    public Rsa(Key key) {
        this.key = key;
        modulus = ((RSAKey) key).getModulus();
        size = RSACore.getByteLength(modulus);
    }

    public static boolean isKey(Key key) {
        return key instanceof RSAPublicKey || key instanceof RSAPrivateKey;
    }

    /** Of {@code OAEPPadding}, or a name such as {@code OAEPWithSHA-256AndMGF1Padding}. */
    public static String digestOf(String padding) {
        return padding.equals("OAEPPadding") ? "SHA-1" : padding.substring("OAEPWith".length(), padding.indexOf("And"));
    }

    public static OAEPParameterSpec oaep(String digest, String maskDigest) {
        return new OAEPParameterSpec(digest, "MGF1", new MGF1ParameterSpec(maskDigest), PSource.PSpecified.DEFAULT);
    }

    public boolean isPrivate() {
        return key instanceof RSAPrivateKey;
    }

    public boolean isBelowModulus(byte[] block) {
        return new BigInteger(1, block).compareTo(modulus) < 0;
    }

    /** The result has the size of a block. */
    public byte[] raise(byte[] block) throws BadPaddingException {
        return key instanceof RSAPrivateKey secret ? RSACore.rsa(block, secret, false) : RSACore.rsa(block, (RSAPublicKey) key);
    }

    public int pkcs1Capacity() {
        return size - PKCS1_OVERHEAD;
    }

    /** A private key pads as for a signature, and a public one with random bytes. */
    public byte[] padPkcs1(byte[] message, SecureRandom random) {
        int end = size - message.length - 1;
        byte[] block = isPrivate() ? new byte[size] : Entropy.bytes(size, random);
        block[0] = 0;
        block[1] = (byte) (isPrivate() ? 1 : 2);
        for (int i = 2; i < end; i++) {
            while (block[i] == 0) {
                block[i] = isPrivate() ? (byte) 0xff : Entropy.bytes(1, random)[0];
            }
        }
        block[end] = 0;
        System.arraycopy(message, 0, block, end + 1, message.length);
        return block;
    }

    /** Null unless the other key of the pair padded the block. */
    public byte[] unpadPkcs1(byte[] block) {
        int end = 2;
        while (end < size && (isPrivate() ? block[end] != 0 : block[end] == (byte) 0xff)) {
            end++;
        }
        boolean isSound = end >= PKCS1_OVERHEAD - 1 && end < size && block[0] == 0 && block[1] == (isPrivate() ? 2 : 1)
                && block[end] == 0;
        return isSound ? Arrays.copyOfRange(block, end + 1, size) : null;
    }

    public int oaepCapacity(OAEPParameterSpec spec) {
        return size - 2 * Jdk.digest(spec.getDigestAlgorithm()).getDigestLength() - 2;
    }

    public byte[] padOaep(byte[] message, OAEPParameterSpec spec, SecureRandom random) {
        byte[] label = hashOfLabel(spec);
        byte[] seed = Entropy.bytes(label.length, random);
        byte[] body = Bytes.join(label, new byte[oaepCapacity(spec) - message.length], new byte[] {1}, message);
        mask(body, seed, spec);
        mask(seed, body, spec);
        return Bytes.join(new byte[1], seed, body);
    }

    /** Null if the block is malformed. */
    public byte[] unpadOaep(byte[] block, OAEPParameterSpec spec) {
        if (oaepCapacity(spec) < 0) {
            return null;
        }
        byte[] label = hashOfLabel(spec);
        byte[] seed = Arrays.copyOfRange(block, 1, 1 + label.length);
        byte[] body = Arrays.copyOfRange(block, 1 + label.length, size);
        mask(seed, body, spec);
        mask(body, seed, spec);
        int end = label.length;
        while (end < body.length - 1 && body[end] == 0) {
            end++;
        }
        boolean isSound = block[0] == 0 & body[end] == 1 & MessageDigest.isEqual(label, Arrays.copyOf(body, label.length));
        return isSound ? Arrays.copyOfRange(body, end + 1, body.length) : null;
    }

    private static byte[] hashOfLabel(OAEPParameterSpec spec) {
        return Jdk.digest(spec.getDigestAlgorithm()).digest(((PSource.PSpecified) spec.getPSource()).getValue());
    }

    /** MGF1. */
    private static void mask(byte[] target, byte[] seed, OAEPParameterSpec spec) {
        MessageDigest digest = Jdk.digest(((MGF1ParameterSpec) spec.getMGFParameters()).getDigestAlgorithm());
        for (int counter = 0, at = 0; at < target.length; counter++) {
            digest.update(seed);
            byte[] piece = digest.digest(ByteBuffer.allocate(Integer.BYTES).putInt(counter).array());
            for (int i = 0; i < piece.length && at < target.length; i++) {
                target[at++] ^= piece[i];
            }
        }
    }
}
