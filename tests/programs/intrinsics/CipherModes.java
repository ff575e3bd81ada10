import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Ciphers and Base64 on many blocks at once: in pieces of any length, in any buffer, and across a counter's carries. */
public class CipherModes {
    static final Random RANDOM = new Random(3);
    static final byte[] NOISE = new byte[70_000];

    public static void main(String[] args) throws Exception {
        RANDOM.nextBytes(NOISE);
        for (String mode : List.of("ECB/PKCS5Padding", "CBC/PKCS5Padding", "CTS/NoPadding", "CTR/NoPadding", "CFB/NoPadding",
                "CFB8/NoPadding", "OFB/NoPadding", "OFB64/NoPadding", "GCM/NoPadding")) {
            int hash = 0;
            for (int i = 0; i < 12; i++) {
                var given = mode.startsWith("ECB") ? null
                        : mode.startsWith("GCM") ? new GCMParameterSpec(128, NOISE, i, 12) : new IvParameterSpec(NOISE, i, 16);
                int length = i == 0 && !mode.contains("8") ? 66_000 : 40 + 83 * i;
                hash = 31 * hash + roundTrip("AES/" + mode, new SecretKeySpec(NOISE, i, 16 + i % 3 * 8, "AES"), given, length);
            }
            System.out.println(mode + " " + hash);
        }
        System.out.println("DES " + roundTrip("DES/CTR/NoPadding", new SecretKeySpec(NOISE, 0, 8, "DES"), new IvParameterSpec(NOISE, 0, 8), 500));
        for (int ones : new int[] {4, 8, 16}) {
            int hash = 0;
            for (int left = 1; left < 40; left += 3) {
                byte[] counter = Arrays.copyOf(NOISE, 16);
                Arrays.fill(counter, 16 - ones, 16, (byte) -1);
                counter[15] = (byte) -left;
                hash = 31 * hash + roundTrip("AES/CTR/NoPadding", new SecretKeySpec(NOISE, 0, 16, "AES"), new IvParameterSpec(counter), 900);
            }
            System.out.println("carry out of " + ones + " bytes " + hash);
        }
        var key = new SecretKeySpec(NOISE, 0, 32, "ChaCha20");
        for (int counter : new int[] {0, 7, Integer.MAX_VALUE - 3, -40, -5}) {
            System.out.println("ChaCha20 " + roundTrip("ChaCha20", key, new ChaCha20ParameterSpec(Arrays.copyOf(NOISE, 12), counter), 1500));
        }
        for (int length : new int[] {100, 256, 999, 3001, 66_000}) {
            System.out.println("Poly1305 " + roundTrip("ChaCha20-Poly1305", key, new IvParameterSpec(NOISE, length, 12), length));
        }
        for (String algorithm : List.of("MD5", "SHA3-256", "SHA3-512")) {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            for (int i = 0; i < 60; i++) {
                digest.update(NOISE, i, 11 * i);
            }
            System.out.println(algorithm + " " + HexFormat.of().formatHex(digest.digest()));
        }
        base64(Base64.getEncoder(), Base64.getDecoder());
        base64(Base64.getUrlEncoder().withoutPadding(), Base64.getUrlDecoder());
        base64(Base64.getMimeEncoder(200, new byte[] {'\n'}), Base64.getMimeDecoder());
    }

    /** Encrypts whole, in pieces and in direct buffers, and decrypts in place. */
    static int roundTrip(String name, SecretKeySpec key, AlgorithmParameterSpec given, int length) throws Exception {
        byte[] whole = started(name, Cipher.ENCRYPT_MODE, key, given).doFinal(NOISE, 5, length);
        if (!name.contains("CTS")) {
            Cipher cipher = started(name, Cipher.ENCRYPT_MODE, key, given);
            byte[] pieces = new byte[whole.length + 32];
            int written = 0;
            for (int done = 0, step; done < length; done += step) {
                step = Math.min(length - done, RANDOM.nextInt(RANDOM.nextBoolean() ? 20 : 700));
                written += cipher.update(NOISE, 5 + done, step, pieces, written);
            }
            written += cipher.doFinal(pieces, written);
            check(name + " in pieces", Arrays.equals(pieces, 0, written, whole, 0, whole.length));

            ByteBuffer plain = ByteBuffer.allocateDirect(length).put(NOISE, 5, length).flip();
            ByteBuffer secret = ByteBuffer.allocateDirect(whole.length);
            started(name, Cipher.ENCRYPT_MODE, key, given).doFinal(plain, secret);
            check(name + " in direct buffers", secret.flip().equals(ByteBuffer.wrap(whole)));
        }
        int hash = Arrays.hashCode(whole);
        int restored = started(name, Cipher.DECRYPT_MODE, key, given).doFinal(whole, 0, whole.length, whole, 0);
        check(name + " in place", Arrays.equals(whole, 0, restored, NOISE, 5, 5 + length));
        return hash;
    }

    static Cipher started(String name, int direction, SecretKeySpec key, AlgorithmParameterSpec given) throws Exception {
        Cipher cipher = Cipher.getInstance(name);
        cipher.init(direction, key, given);
        return cipher;
    }

    static void base64(Base64.Encoder encoder, Base64.Decoder decoder) {
        int hash = 0;
        for (int length : new int[] {71, 72, 95, 96, 97, 98, 500, 49_152, 70_000}) {
            byte[] plain = Arrays.copyOf(NOISE, length), text = encoder.encode(plain);
            hash = 31 * hash + Arrays.hashCode(text);
            check("Base64", Arrays.equals(decoder.decode(text), plain));
            for (byte intruder : new byte[] {'*', '=', '-', '/'}) {
                text[text.length / 2] = intruder;
                try {
                    hash = 31 * hash + Arrays.hashCode(decoder.decode(text));
                } catch (IllegalArgumentException refused) {
                    hash = 31 * hash + refused.getMessage().hashCode();
                }
            }
        }
        System.out.println("Base64 " + hash);
    }

    static void check(String what, boolean holds) {
        if (!holds) {
            throw new AssertionError(what);
        }
    }
}
