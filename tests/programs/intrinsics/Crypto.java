import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Digests, AES and CRC32C, at odd offsets and lengths, often enough to be compiled. */
public class Crypto {
    static final byte[] NOISE = new byte[3000];

    public static void main(String[] args) throws Exception {
        new Random(7).nextBytes(NOISE);
        for (String algorithm : new String[] {"SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512"}) {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            for (int i = 0; i < 100; i++) {
                digest.update(NOISE, i, 23 * i);
            }
            System.out.println(algorithm + " " + HexFormat.of().formatHex(digest.digest()));
        }
        for (int keyLength = 16; keyLength <= 32; keyLength += 8) {
            for (String mode : new String[] {"ECB/PKCS5Padding", "CBC/PKCS5Padding", "CTR/NoPadding", "GCM/NoPadding"}) {
                System.out.println(mode + " " + keyLength + " " + roundTrips(mode, keyLength));
            }
        }
        CRC32C crc = new CRC32C();
        for (int i = 0; i < 500; i++) {
            crc.update(NOISE, i, i % 67);
            crc.update(ByteBuffer.wrap(NOISE, 3 * i, i));
        }
        System.out.println(crc.getValue());
    }

    /** Encrypts, and decrypts in place. */
    static int roundTrips(String mode, int keyLength) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/" + mode);
        int hash = 0;
        for (int i = 0; i < 20; i++) {
            SecretKeySpec key = new SecretKeySpec(NOISE, i, keyLength, "AES");
            var parameters = mode.startsWith("ECB") ? null
                    : mode.startsWith("GCM") ? new GCMParameterSpec(128, NOISE, i, 12 + i % 2)
                    : new IvParameterSpec(NOISE, i, 16);
            cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
            byte[] text = cipher.doFinal(NOISE, i, 37 * i);
            hash = 31 * hash + Arrays.hashCode(text);
            cipher.init(Cipher.DECRYPT_MODE, key, parameters);
            int length = cipher.doFinal(text, 0, text.length, text, 0);
            if (!Arrays.equals(text, 0, length, NOISE, i, 38 * i)) {
                throw new AssertionError(mode + " lost text " + i);
            }
        }
        return hash;
    }
}
