package com.android.org.bouncycastle.jce.provider;

import com.sun.crypto.provider.RawBlocks;
import dalvik.run.crypto.Bytes;
import java.io.Serializable;
import java.util.Locale;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEParameterSpec;

/**
 * What the name of a password-based algorithm stands for.
 *
 * @param name the algorithm that its keys report
 * @param cipher null if its keys are for a MAC, or for any use
 * @param keyLength in bytes; 0 if the app must say
 */
record PasswordScheme(String name, Derivation derivation, String digest, String cipher, int keyLength) implements Serializable {
    static final PasswordScheme TRIPLE_DES =
            new PasswordScheme("PBEwithSHAandDES3Key-CBC", Derivation.PKCS12, "SHA-1", "DESede", 24);
    static final PasswordScheme SHORT_RC2 = new PasswordScheme("PBEwithSHAand40BitRC2-CBC", Derivation.PKCS12, "SHA-1", "RC2", 5);
    static final PasswordScheme TWOFISH =
            new PasswordScheme("PBEwithSHAandTwofish-CBC", Derivation.PKCS12, "SHA-1", "Twofish", 32);

    /** By the first name of an entry in the provider's table. */
    static PasswordScheme of(String algorithm) {
        return switch (algorithm.toUpperCase(Locale.ROOT)) {
            case "PBEWITHMD5ANDDES" -> new PasswordScheme("PBEwithMD5andDES", Derivation.PBKDF1, "MD5", "DES", 8);
            case "PBEWITHSHA1ANDDES" -> new PasswordScheme("PBEwithSHA1andDES", Derivation.PBKDF1, "SHA-1", "DES", 8);
            case "PBEWITHMD5ANDRC2" -> new PasswordScheme("PBEwithMD5andRC2", Derivation.PBKDF1, "MD5", "RC2", 8);
            case "PBEWITHSHA1ANDRC2" -> new PasswordScheme("PBEwithSHA1andRC2", Derivation.PBKDF1, "SHA-1", "RC2", 8);
            case "PBEWITHSHAAND2-KEYTRIPLEDES-CBC" ->
                    new PasswordScheme("PBEwithSHAandDES2Key-CBC", Derivation.PKCS12, "SHA-1", "DESede", 16);
            case "PBEWITHSHAAND3-KEYTRIPLEDES-CBC" -> TRIPLE_DES;
            case "PBEWITHSHAAND40BITRC2-CBC" -> SHORT_RC2;
            case "PBEWITHSHAAND128BITRC2-CBC" ->
                    new PasswordScheme("PBEwithSHAand128BitRC2-CBC", Derivation.PKCS12, "SHA-1", "RC2", 16);
            // The shorter key does report the longer one's name.
            case "PBEWITHSHAAND40BITRC4" -> new PasswordScheme("PBEWithSHAAnd128BitRC4", Derivation.PKCS12, "SHA-1", "RC4", 5);
            case "PBEWITHSHAAND128BITRC4" -> new PasswordScheme("PBEWithSHAAnd128BitRC4", Derivation.PKCS12, "SHA-1", "RC4", 16);
            case "PBEWITHSHAANDTWOFISH-CBC" -> TWOFISH;
            case "PBEWITHHMACSHA1" -> new PasswordScheme("PBEwithHmacSHA", Derivation.PKCS12, "SHA-1", null, 20);
            case "PBKDF2WITHHMACSHA1AND8BIT" ->
                    new PasswordScheme("PBKDF2WithHmacSHA1And8bit", Derivation.PBKDF2_8BIT, "SHA-1", null, 0);
            default -> algorithm.contains("WithHmac") ? withHmac(algorithm) : withAes(algorithm);
        };
    }

    /** Such as {@code PBKDF2WithHmacSHA256} and {@code PBEWithHmacSHA256AndAES_128}. */
    private static PasswordScheme withHmac(String algorithm) {
        String[] sizes = algorithm.substring(algorithm.indexOf("SHA") + "SHA".length()).split("AndAES_");
        boolean isForAes = sizes.length > 1;
        return new PasswordScheme(algorithm, Derivation.PBKDF2, "SHA-" + sizes[0], isForAes ? "AES" : null,
                isForAes ? Integer.parseInt(sizes[1]) / 8 : 0);
    }

    /** Such as {@code PBEWITHSHA256AND192BITAES-CBC-BC}. */
    private static PasswordScheme withAes(String algorithm) {
        int bits = Integer.parseInt(algorithm.substring(algorithm.indexOf("AND") + "AND".length(), algorithm.indexOf("BIT")));
        if (algorithm.endsWith("OPENSSL")) {
            return new PasswordScheme("PBEWithMD5And" + bits + "BitAES-CBC-OpenSSL", Derivation.OPENSSL, "MD5", "AES", bits / 8);
        }
        String size = algorithm.contains("SHA256") ? "256" : "1";
        return new PasswordScheme("PBEWithSHA" + size + "And" + bits + "BitAES-CBC-BC", Derivation.PKCS12, "SHA-" + size,
                "AES", bits / 8);
    }

    /** The key gets DES's parity if the cipher that it is for, which need not be the scheme's own, is a DES. */
    Secret derive(byte[] password, PBEParameterSpec spec, String target) {
        int ivLength = cipher == null || cipher.equals("RC4") ? 0 : RawBlocks.blockSize(cipher);
        Secret secret = derivation.forCipher(digest, password, spec.getSalt(), spec.getIterationCount(), keyLength, ivLength);
        if (target.startsWith("DES")) {
            Bytes.withOddParity(secret.key());
        }
        return derivation == Derivation.PBKDF2 && spec.getParameterSpec() instanceof IvParameterSpec given
                ? secret.withIv(given.getIV()) : secret;
    }
}
