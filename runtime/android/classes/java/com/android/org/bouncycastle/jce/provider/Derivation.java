package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Jdk;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Mac;

/** The ways to make key bytes of a password. */
enum Derivation {
    /** The first scheme of PKCS #5. */
    PBKDF1,
    PBKDF2,
    /** The same, of the low byte of each character. */
    PBKDF2_8BIT,
    PKCS12,
    /** {@code EVP_BytesToKey} with one round, whatever count is asked for. */
    OPENSSL;

    private static final int FOR_KEY = 1;
    private static final int FOR_IV = 2;
    private static final int FOR_MAC = 3;

    byte[] bytesOf(char[] password) {
        if (this == PBKDF2) {
            return new String(password).getBytes(StandardCharsets.UTF_8);
        } else if (this == PKCS12) {
            // Even the terminator is left out of an empty password.
            ByteBuffer wide = ByteBuffer.allocate(password.length == 0 ? 0 : 2 * password.length + 2);
            wide.asCharBuffer().put(password);
            return wide.array();
        }
        byte[] narrow = new byte[password.length];
        for (int i = 0; i < narrow.length; i++) {
            narrow[i] = (byte) password[i];
        }
        return narrow;
    }

    Secret forCipher(String digest, byte[] password, byte[] salt, int rounds, int keyLength, int ivLength) {
        byte[] both = this == PKCS12
                ? Bytes.join(pkcs12(digest, FOR_KEY, password, salt, rounds, keyLength),
                pkcs12(digest, FOR_IV, password, salt, rounds, ivLength))
                : forMac(digest, password, salt, rounds, keyLength + ivLength);
        return new Secret(Arrays.copyOf(both, keyLength),
                ivLength == 0 ? null : Arrays.copyOfRange(both, keyLength, both.length));
    }

    byte[] forMac(String digest, byte[] password, byte[] salt, int rounds, int length) {
        return switch (this) {
            case PBKDF1 -> Arrays.copyOf(hashRepeatedly(Jdk.digest(digest), Bytes.join(password, salt), rounds), length);
            case PBKDF2, PBKDF2_8BIT -> pbkdf2(Jdk.hmac(digest, password), salt, rounds, length);
            case PKCS12 -> pkcs12(digest, FOR_MAC, password, salt, rounds, length);
            case OPENSSL -> openSsl(Jdk.digest(digest), Bytes.join(password, salt), length);
        };
    }

    private static byte[] hashRepeatedly(MessageDigest digest, byte[] input, int rounds) {
        byte[] hash = digest.digest(input);
        for (int round = 1; round < rounds; round++) {
            hash = digest.digest(hash);
        }
        return hash;
    }

    private static byte[] openSsl(MessageDigest digest, byte[] salted, int length) {
        ByteBuffer result = ByteBuffer.allocate(length);
        for (byte[] hash = {}; result.hasRemaining(); ) {
            hash = digest.digest(Bytes.join(hash, salted));
            result.put(hash, 0, Math.min(hash.length, result.remaining()));
        }
        return result.array();
    }

    private static byte[] pbkdf2(Mac mac, byte[] salt, int rounds, int length) {
        if (rounds == 0) {
            throw new IllegalArgumentException("iteration count must be at least 1.");
        }
        ByteBuffer result = ByteBuffer.allocate(length);
        for (int block = 1; result.hasRemaining(); block++) {
            mac.update(salt);
            byte[] link = mac.doFinal(ByteBuffer.allocate(Integer.BYTES).putInt(block).array());
            byte[] sum = link.clone();
            for (int round = 1; round < rounds; round++) {
                link = mac.doFinal(link);
                Bytes.xor(sum, link);
            }
            result.put(sum, 0, Math.min(sum.length, result.remaining()));
        }
        return result.array();
    }

    /** RFC 7292, appendix B. */
    private static byte[] pkcs12(String algorithm, int purpose, byte[] password, byte[] salt, int rounds, int length) {
        MessageDigest digest = Jdk.digest(algorithm);
        int block = digest.getDigestLength() > 32 ? 128 : 64;
        byte[] diversifier = cycled(new byte[] {(byte) purpose}, block);
        byte[] state = Bytes.join(cycled(salt, block), cycled(password, block));
        ByteBuffer result = ByteBuffer.allocate(length);
        while (result.hasRemaining()) {
            byte[] hash = hashRepeatedly(digest, Bytes.join(diversifier, state), rounds);
            result.put(hash, 0, Math.min(hash.length, result.remaining()));
            for (int at = state.length - 1, carry = 0; at >= 0; at--) {
                int sum = (state[at] & 0xff) + (hash[at % block % hash.length] & 0xff) + (at % block == block - 1 ? 1 : carry);
                state[at] = (byte) sum;
                carry = sum >> 8;
            }
        }
        return result.array();
    }

    /** Repeats the bytes up to the end of a block. */
    private static byte[] cycled(byte[] bytes, int block) {
        byte[] result = new byte[(bytes.length + block - 1) / block * block];
        for (int i = 0; i < result.length; i++) {
            result[i] = bytes[i % bytes.length];
        }
        return result;
    }
}
