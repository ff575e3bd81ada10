// skip: gc

import java.security.*;
import java.security.spec.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

/** Android's names for algorithms, each held against the JDK's own or against the vectors of RFC 4493. */
public class CipherNames {
    static final HexFormat HEX = HexFormat.of();
    static final byte[] SECRET = HEX.parseHex("2b7e151628aed2a6abf7158809cf4f3c");
    static final Key KEY = new SecretKeySpec(SECRET, "AES");
    static final IvParameterSpec IV = new IvParameterSpec(SECRET);
    static final byte[] PLAIN = {1, 2, 3};

    static byte[] crypt(String name, int mode, Key key, AlgorithmParameterSpec parameters, byte[] input) throws Exception {
        Cipher cipher = Cipher.getInstance(name, "BC");
        cipher.init(mode, key, parameters);
        return cipher.doFinal(input);
    }

    static void padding(String name, String unpadded) throws Exception {
        byte[] sealed = crypt(name, Cipher.ENCRYPT_MODE, new SecretKeySpec(SECRET, name), IV, PLAIN);
        System.out.println(HEX.formatHex(crypt(unpadded, Cipher.DECRYPT_MODE, KEY, IV, sealed)) + " "
                + HEX.formatHex(crypt(name, Cipher.DECRYPT_MODE, KEY, IV, sealed)));
    }

    static String mac(String name, byte[] input) throws Exception {
        Mac mac = Mac.getInstance(name, "BC");
        mac.init(KEY);
        return HEX.formatHex(mac.doFinal(input));
    }

    static boolean signs(String keys, String name, Signature checker) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(keys);
        generator.initialize(keys.equals("RSA") ? 640 : 256);
        KeyPair pair = generator.generateKeyPair();
        Signature signer = Signature.getInstance(name);
        signer.initSign(pair.getPrivate());
        checker.initVerify(pair.getPublic());
        return checker.verify(signer.sign());
    }

    static String sealWithPassword(String name) throws Exception {
        Key key = SecretKeyFactory.getInstance(name).generateSecret(new PBEKeySpec("gull".toCharArray()));
        return HEX.formatHex(crypt(name, Cipher.ENCRYPT_MODE, key, new PBEParameterSpec(SECRET, 3), PLAIN));
    }

    public static void main(String[] args) throws Exception {
        padding("AES/CBC/PKCS7Padding", "AES/CBC/NoPadding");
        padding("AES/CBC/ZeroBytePadding", "AES/CBC/NoPadding");
        padding("AES/CTR/PKCS5Padding", "AES/CTR/NoPadding");
        byte[] sealed = crypt("AES/GCM/NoPadding", Cipher.ENCRYPT_MODE, KEY, IV, PLAIN);
        System.out.println(HEX.formatHex(crypt("AES/GCM/NoPadding", Cipher.DECRYPT_MODE, KEY, new GCMParameterSpec(128, SECRET), sealed)));
        System.out.println(mac("AESCMAC", new byte[0]) + " " + mac("AESCMAC", HEX.parseHex("6bc1bee22e409f96e93d7e117393172a")));
        System.out.println(mac("HMAC-SHA256", PLAIN).equals(mac("HmacSHA256", PLAIN)) + " " + Security.getProvider("BC"));
        Signature pss = Signature.getInstance("RSASSA-PSS");
        pss.setParameter(new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1));
        System.out.println(signs("RSA", "SHA256withRSA/PSS", pss) + " " + signs("ECDSA", "ECDSA", Signature.getInstance("SHA1withECDSA")));
        System.out.println(sealWithPassword("PBEWithSHAAnd3-KeyTripleDES-CBC").equals(sealWithPassword("PBEWithSHA1AndDESede")));
    }
}
