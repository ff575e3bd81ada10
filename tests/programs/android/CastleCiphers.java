// options: --android
// skip: gc eager

import java.io.*;
import java.security.*;
import java.security.spec.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

/**
 * Every mode, padding and password-based name of {@code BC}. The expected output is that of Android 14's own Bouncy Castle,
 * installed on HotSpot. Each line is a hash of many results, the lengths that {@code update} gave among them.
 */
public class CastleCiphers {
    static final char[] PASSWORD = "p\u00e4ss\u20ac".toCharArray();

    public static void main(String[] args) throws Exception {
        for (String algorithm : List.of("AES", "DES", "DESede", "Blowfish")) {
            modes(algorithm);
        }
        for (int length : new int[] {1, 56, 64, 80}) {
            print("Blowfish, a key of " + length, run("Blowfish", new SecretKeySpec(bytes(length), "any"), null, 20));
        }
        Key key = new SecretKeySpec(bytes(24), "any");
        for (String mode : List.of("CTR", "GCM", "CCM")) {
            StringBuilder results = new StringBuilder();
            for (int length : new int[] {3, 8, 12, 16, 17}) {
                results.append(run("AES/" + mode + "/NoPadding", key, new IvParameterSpec(bytes(length)), 50));
                results.append(run("AES/" + mode + "/NoPadding", key, new GCMParameterSpec(64, bytes(length)), 50));
            }
            print(mode + " with odd nonces", results);
        }
        Provider provider = Security.getProvider("BC");
        for (String name : provider.getServices().stream().filter(service -> service.getType().equals("SecretKeyFactory"))
                .map(Provider.Service::getAlgorithm).filter(name -> name.startsWith("PB")).sorted().toList()) {
            passwords(name, provider.getService("Cipher", name) != null);
        }
    }

    static void modes(String algorithm) throws Exception {
        Key key = new SecretKeySpec(bytes(algorithm.equals("DES") ? 8 : 16), "any");
        for (String mode : List.of("ECB", "CBC", "CFB", "CFB8", "OFB", "OFB16", "CTR", "CTS")) {
            AlgorithmParameterSpec iv = mode.equals("ECB") ? null : new IvParameterSpec(bytes(algorithm.equals("AES") ? 16 : 8));
            StringBuilder results = new StringBuilder();
            for (String padding : List.of("NoPadding", "PKCS7Padding", "ZeroBytePadding", "ISO7816-4Padding", "TBCPadding")) {
                for (int length : new int[] {5, 32, 71}) {
                    results.append(run(algorithm + "/" + mode + "/" + padding, key, iv, length));
                }
            }
            print(algorithm + "/" + mode, results);
        }
    }

    static void passwords(String name, boolean isCipher) throws Exception {
        PBEParameterSpec salted = new PBEParameterSpec(bytes(9), 3);
        StringBuilder results = new StringBuilder();
        for (PBEKeySpec spec : List.of(new PBEKeySpec(PASSWORD), new PBEKeySpec(PASSWORD, bytes(70), 4, 256), new PBEKeySpec(null, bytes(8), 2, 128))) {
            SecretKey key;
            try {
                key = SecretKeyFactory.getInstance(name, "BC").generateSecret(spec);
            } catch (InvalidKeySpecException | IllegalArgumentException refusal) {
                results.append(refusal.getMessage());
                continue;
            }
            results.append(key.getAlgorithm()).append(Arrays.toString(key.getEncoded()));
            if (isCipher) {
                results.append(run(name, key, salted, 40)).append(run(name, key, null, 40));
                results.append(name.contains("RC4") ? "" : run(name + "/CBC/PKCS5Padding", key, salted, 40));
            } else if (name.equals("PBEWITHHMACSHA1")) {
                Mac mac = Mac.getInstance(name, "BC");
                mac.init(key, salted);
                results.append(Arrays.toString(mac.doFinal(bytes(9))));
            }
        }
        print(name, results);
    }

    /** Encrypts in two pieces, decrypts that, and decrypts noise. */
    static String run(String name, Key key, AlgorithmParameterSpec parameters, int length) throws Exception {
        StringBuilder result = new StringBuilder();
        try {
            Cipher cipher = Cipher.getInstance(name, "BC");
            cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
            ByteArrayOutputStream sealed = new ByteArrayOutputStream();
            int first = name.contains("CTS") ? 0 : length / 2;
            byte[] piece = cipher.update(bytes(length), 0, first);
            result.append(piece == null ? -1 : piece.length);
            sealed.write(piece == null ? new byte[0] : piece);
            sealed.write(cipher.doFinal(bytes(length), first, length - first));
            result.append(Arrays.toString(sealed.toByteArray()));
            cipher.init(Cipher.DECRYPT_MODE, key, parameters);
            result.append(Arrays.toString(cipher.doFinal(sealed.toByteArray()))).append(Arrays.toString(cipher.doFinal(bytes(length))));
        } catch (GeneralSecurityException refusal) {
            result.append(refusal instanceof InvalidKeyException ? "key" : refusal.getClass().getName()).append(refusal.getMessage());
        }
        return result.toString();
    }

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static void print(String label, CharSequence results) {
        System.out.println(label + ": " + results.length() + " " + Integer.toHexString(results.toString().hashCode()));
    }
}
