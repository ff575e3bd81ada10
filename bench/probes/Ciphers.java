import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Base64;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Checksums, digests, ciphers and Base64. */
class Ciphers extends Probes {
    private static final int SIZE = 4096;
    private final byte[] data = bytes(SIZE), out = new byte[2 * SIZE];
    private final ByteBuffer direct = ByteBuffer.allocateDirect(SIZE).put(data);
    private final ByteBuffer directOut = ByteBuffer.allocateDirect(2 * SIZE);
    private long nonces;

    Ciphers() throws Exception {
        checksums();
        for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            add(name, n -> digest.digest(data)[n & 15]);
        }
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(bytes(32), "HmacSHA256"));
        add("HMAC, 40 bytes", n -> { mac.update(data, n & 63, 40); return mac.doFinal()[0]; });
        for (String mode : List.of("ECB", "CBC", "CTR", "CFB", "OFB")) {
            blockCipher(mode, "encrypt", Cipher.ENCRYPT_MODE);
            blockCipher(mode, "decrypt", Cipher.DECRYPT_MODE);
        }
        authenticated("AES/GCM/NoPadding", "AES");
        authenticated("ChaCha20-Poly1305", "ChaCha20");
        byte[] encoded = Base64.getEncoder().encode(data), lines = Base64.getMimeEncoder().encode(data);
        add("Base64 encode", n -> Base64.getEncoder().encode(data, out) + out[n & 255]);
        add("Base64 decode", n -> Base64.getDecoder().decode(encoded, out) + out[n & 255]);
        add("Base64 decode, MIME", n -> Base64.getMimeDecoder().decode(lines, out) + out[n & 255]);
    }

    /** Each class has its own loop over bytes, so that the call in it has one receiver. */
    private void checksums() {
        for (Checksum sum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            String name = sum.getClass().getSimpleName();
            add(name + ", array", n -> { sum.reset(); sum.update(data); return sum.getValue(); });
            add(name + ", 20 bytes", n -> { sum.reset(); sum.update(data, n & 63, 20); return sum.getValue(); });
            add(name + ", direct", n -> { sum.reset(); sum.update(direct.clear()); return sum.getValue(); });
        }
        add("CRC32, by bytes", n -> { var sum = new CRC32(); for (byte b : data) sum.update(b); return sum.getValue(); });
        add("CRC32C, by bytes", n -> { var sum = new CRC32C(); for (byte b : data) sum.update(b); return sum.getValue(); });
        add("Adler32, by bytes", n -> { var sum = new Adler32(); for (byte b : data) sum.update(b); return sum.getValue(); });
    }

    private void blockCipher(String mode, String verb, int direction) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/" + mode + "/NoPadding");
        cipher.init(direction, new SecretKeySpec(bytes(16), "AES"), mode.equals("ECB") ? null : new IvParameterSpec(bytes(16)));
        add("AES " + mode + " " + verb, n -> cipher.doFinal(data, 0, SIZE, out) + out[SIZE - 1]);
        if (mode.equals("CBC")) {
            add("AES CBC " + verb + ", direct", n -> cipher.doFinal(direct.clear(), directOut.clear()) + directOut.get(99));
        }
    }

    private void authenticated(String transformation, String algorithm) throws Exception {
        Cipher cipher = Cipher.getInstance(transformation);
        SecretKeySpec key = new SecretKeySpec(bytes(32), algorithm);
        Probe start = n -> {
            // No two in a row may be the same.
            byte[] nonce = ByteBuffer.allocate(12).putInt(n).putLong(nonces++ & 1).array();
            AlgorithmParameterSpec given = algorithm.equals("AES") ? new GCMParameterSpec(128, nonce) : new IvParameterSpec(nonce);
            cipher.init(Cipher.ENCRYPT_MODE, key, given);
            return 0;
        };
        add(transformation, n -> start.call(n) + start.call(n) + cipher.doFinal(data, 0, SIZE, out) + out[SIZE]);
        add(transformation + ", direct",
                n -> start.call(n) + start.call(n) + cipher.doFinal(direct.clear(), directOut.clear()) + directOut.get(SIZE));
    }
}
