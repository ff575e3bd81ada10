// options: --android --sandbox
// stderr: the app seeded a SHA1PRNG
// skip: gc eager

import java.io.*;
import java.math.BigInteger;
import java.security.*;
import java.security.spec.*;
import java.util.*;
import java.util.concurrent.Callable;
import javax.crypto.*;
import javax.crypto.spec.*;

/** Which provider answers, and how. The bytes are those of the RFCs that are named, and the rest is as Android 14's source has it. */
public class DeviceCiphers {
    static final HexFormat HEX = HexFormat.of();
    static final SecretKey KEY = key("2b7e151628aed2a6abf7158809cf4f3c");
    static final IvParameterSpec IV = iv("000102030405060708090a0b0c0d0e0f");

    public static void main(String[] args) throws Exception {
        providers();
        choices();
        mistakes();
        buffering();
        vectors();
        secretKeys();
        rsa();
        curves();
    }

    static void providers() {
        show("providers", () -> Arrays.stream(Security.getProviders()).map(Provider::getName).toList());
        show("digests", () -> new TreeSet<>(Security.getAlgorithms("MessageDigest")));
        show("MD2", () -> MessageDigest.getInstance("MD2"));
        show("SHA3", () -> MessageDigest.getInstance("SHA3-256"));
        show("MD5 of BC", () -> MessageDigest.getInstance("MD5", "BC"));
        show("SunJCE", () -> Cipher.getInstance("AES", "SunJCE"));
        show("JKS", () -> KeyStore.getInstance("JKS"));
        show("RSA keys of BC", () -> KeyFactory.getInstance("RSA", "BC"));
        show("Crypto", () -> SecureRandom.getInstance("SHA1PRNG", "Crypto"));
        show("random", () -> new SecureRandom().getAlgorithm() + " " + SecureRandom.getInstanceStrong().getProvider().getName());
        show("seeded twice alike", () -> new SecureRandom(new byte[8]).nextLong() == new SecureRandom(new byte[8]).nextLong());
        show("an app's provider", () -> {
            Provider own = new Provider("BC", "9", "the app's own") {};
            int refused = Security.addProvider(own);
            Provider removed = Security.getProvider("BC");
            Security.removeProvider("BC");
            String without = text(() -> Cipher.getInstance("DES"));
            return refused + ", " + without + ", " + Security.insertProviderAt(removed, 5);
        });
    }

    static void choices() {
        for (String name : List.of("AES", "AES/CBC/PKCS7Padding", "aes/cfb/nopadding", "DESede", "RC4", "RSA", "RSA/NONE/PKCS1Padding",
                "AES/GCM/PKCS5Padding", "AES/PCBC/NoPadding", "AES/CBC", "RC2")) {
            show(name, () -> Cipher.getInstance(name).getProvider().getName() + " " + Cipher.getInstance(name).getAlgorithm());
        }
        show("each init chooses anew", () -> {
            Cipher gcm = Cipher.getInstance("AES/GCM/NoPadding");
            List<String> chosen = new ArrayList<>();
            for (int nonce : new int[] {12, 16, 12, 12}) {
                gcm.init(Cipher.ENCRYPT_MODE, KEY, new IvParameterSpec(new byte[nonce]));
                chosen.add(gcm.getProvider().getName());
            }
            return chosen;
        });
    }

    static void mistakes() {
        String cbc = "AES/CBC/PKCS5Padding";
        show("short key", () -> encrypting(cbc, key("0102030405"), IV));
        show("short key, bare name", () -> encrypting("AES", key("0102030405"), null));
        show("short IV", () -> encrypting(cbc, KEY, iv("0102")));
        show("IV for ECB", () -> encrypting("AES/ECB/PKCS5Padding", KEY, IV));
        show("IV for a bare name", () -> encrypting("AES", KEY, IV).getIV());
        show("no IV", () -> decrypting(cbc, KEY, null));
        show("wrong key", () -> decrypting(cbc, KEY, IV).doFinal(new byte[16]));
        show("wrong key, bare name", () -> decrypting("AES", KEY, null).doFinal(new byte[16]));
        show("cut short", () -> decrypting(cbc, KEY, IV).doFinal(new byte[17]));
        show("not padded", () -> encrypting("AES/CBC/NoPadding", KEY, IV).doFinal(new byte[17]));
        show("nothing", () -> decrypting(cbc, KEY, IV).doFinal(new byte[0]));
        show("nothing, bare name", () -> decrypting("AES", KEY, null).doFinal(new byte[0]));
        show("wrong tag", () -> decrypting("AES/GCM/NoPadding", KEY, new IvParameterSpec(new byte[12])).doFinal(new byte[20]));
        show("wrong tag, long nonce", () -> decrypting("AES/GCM/NoPadding", KEY, IV).doFinal(new byte[20]));
        show("nonce used twice", () -> {
            Cipher gcm = encrypting("AES/GCM/NoPadding", KEY, null);
            gcm.doFinal();
            return gcm.doFinal();
        });
        show("bad stream", () -> {
            try (OutputStream out = new CipherOutputStream(new ByteArrayOutputStream(), decrypting(cbc, KEY, IV))) {
                out.write(new byte[16]);
            }
            return "closed";
        });
        show("unread stream", () -> {
            new CipherInputStream(new ByteArrayInputStream(new byte[40]), decrypting("AES/GCM/NoPadding", KEY, IV)).close();
            return "closed";
        });
    }

    static void buffering() {
        for (String name : List.of("AES/CBC/PKCS5Padding", "AES/CBC/ZeroBytePadding", "AES/CTR/NoPadding", "AES/CFB/NoPadding", "AES/GCM/NoPadding")) {
            show(name + " gives", () -> {
                Cipher cipher = encrypting(name, KEY, null);
                List<Integer> sizes = new ArrayList<>();
                for (int size : new int[] {5, 11, 20}) {
                    byte[] piece = cipher.update(new byte[size]);
                    sizes.add(piece == null ? null : piece.length);
                }
                return sizes + " " + cipher.doFinal().length;
            });
        }
        show("no room for padding", () -> encrypting("AES/CBC/PKCS5Padding", KEY, IV).update(new byte[16], 0, 16, new byte[16]));
        show("in place", () -> {
            byte[] data = encrypting("AES/CBC/PKCS5Padding", KEY, IV).doFinal("x".repeat(99).getBytes());
            return new String(data, 0, decrypting("AES/CBC/PKCS5Padding", KEY, IV).doFinal(data, 0, data.length, data)).equals("x".repeat(99));
        });
    }

    static void vectors() {
        show("SP 800-38A, CTR", () -> encrypting("AES/CTR/NoPadding", KEY, iv("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"))
                .doFinal(HEX.parseHex("6bc1bee22e409f96e93d7e117393172aae2d")));
        show("RFC 6229", () -> encrypting("RC4", key("0102030405"), null).doFinal(new byte[16]));
        SecretKey zeros = new SecretKeySpec(new byte[32], "ChaCha20");
        IvParameterSpec noNonce = new IvParameterSpec(new byte[12]);
        show("RFC 8439, A.1", () -> encrypting("ChaCha20", zeros, noNonce).doFinal(new byte[16]));
        show("ChaCha20-Poly1305", () -> decrypting("ChaCha20-Poly1305", zeros, noNonce)
                .doFinal(encrypting("ChaCha20/Poly1305/NoPadding", zeros, noNonce).doFinal(new byte[] {1, 2})));
        for (int tag : new int[] {128, 32}) {
            sealAndOpen("GCM, test case 2", "AES/GCM/NoPadding", key("00".repeat(16)), new GCMParameterSpec(tag, new byte[12]), "", "00".repeat(16));
        }
        sealAndOpen("RFC 8452, C.1", "AES/GCM-SIV/NoPadding", key("01" + "00".repeat(15)), iv("03" + "00".repeat(11)), "01", "0200000000000000");
        sealAndOpen("RFC 8452, C.2", "AES/GCM-SIV/NoPadding", key("01" + "00".repeat(31)), iv("03" + "00".repeat(11)), "", "0100000000000000");
        sealAndOpen("RFC 3610, 1", "AES/CCM/NoPadding", key("c0c1c2c3c4c5c6c7c8c9cacbcccdcecf"), iv("00000003020100a0a1a2a3a4a5"),
                "0001020304050607", "08090a0b0c0d0e0f101112131415161718191a1b1c1d1e");
        sealAndOpen("RFC 3962", "AES/CTS/NoPadding", key("636869636b656e207465726979616b69"), iv("00".repeat(16)), "", "4920776f756c64206c696b652074686520");
        show("RFC 3394, 4.1", () -> encrypting("AESWrap", key("000102030405060708090a0b0c0d0e0f"), null).doFinal(HEX.parseHex("00112233445566778899aabbccddeeff")));
        show("RFC 4493", () -> {
            Mac mac = Mac.getInstance("AESCMAC");
            mac.init(KEY);
            return mac.doFinal();
        });
        show("RFC 6070", () -> SecretKeyFactory.getInstance("PBKDF2WithHmacSHA1")
                .generateSecret(new PBEKeySpec("password".toCharArray(), "salt".getBytes(), 2, 160)).getEncoded());
    }

    static void sealAndOpen(String label, String name, Key key, AlgorithmParameterSpec parameters, String associated, String plain) {
        show(label, () -> {
            Cipher sealer = encrypting(name, key, parameters);
            Cipher opener = decrypting(name, key, parameters);
            if (!associated.isEmpty()) {
                sealer.updateAAD(HEX.parseHex(associated));
                opener.updateAAD(HEX.parseHex(associated));
            }
            byte[] sealed = sealer.doFinal(HEX.parseHex(plain));
            return HEX.formatHex(sealed) + " " + HEX.formatHex(opener.doFinal(sealed)).equals(plain);
        });
    }

    static void secretKeys() {
        show("DES keeps its parity", () -> SecretKeyFactory.getInstance("DES").generateSecret(new DESKeySpec(new byte[9])).getEncoded());
        show("DESede", () -> SecretKeyFactory.getInstance("DESede").generateSecret(new DESedeKeySpec(new byte[24])).getAlgorithm());
        show("AES factory", () -> SecretKeyFactory.getInstance("AES").getProvider().getName());
        show("default sizes", () -> {
            List<Integer> sizes = new ArrayList<>();
            for (String name : List.of("AES", "DES", "DESede", "Blowfish", "HmacSHA1", "HmacSHA512")) {
                sizes.add(KeyGenerator.getInstance(name).generateKey().getEncoded().length);
            }
            return sizes;
        });
        show("from the app's generator", () -> {
            KeyGenerator generator = KeyGenerator.getInstance("DES");
            generator.init(new SecureRandom() {
                @Override
                public void nextBytes(byte[] bytes) {
                    System.arraycopy(IV.getIV(), 0, bytes, 0, bytes.length);
                }
            });
            return generator.generateKey().getEncoded();
        });
    }

    static void rsa() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(768);
        KeyPair pair = generator.generateKeyPair();
        PublicKey open = pair.getPublic();
        PrivateKey secret = pair.getPrivate();
        KeyFactory factory = KeyFactory.getInstance("RSA");
        byte[] raw = encrypting("RSA", open, null).doFinal(new byte[] {0, 7});
        show("classes", () -> open.getClass().getName() + " " + secret.getClass().getMethod("getFormat").invoke(secret));
        show("a small key", () -> factory.generatePublic(new RSAPublicKeySpec(BigInteger.valueOf(3233), BigInteger.valueOf(17))));
        show("bare name drops zeros", () -> decrypting("RSA", secret, null).doFinal(raw));
        show("full name keeps them", () -> decrypting("RSA/ECB/NoPadding", secret, null).doFinal(raw).length);
        String pkcs1 = "RSA/ECB/PKCS1Padding";
        show("by the private key", () -> decrypting(pkcs1, open, null).doFinal(encrypting(pkcs1, secret, null).doFinal(new byte[] {1})));
        show("not padded", () -> decrypting(pkcs1, secret, null).doFinal(raw));
        show("too long", () -> encrypting(pkcs1, open, null).doFinal(new byte[86]));
        show("longer than a block", () -> decrypting(pkcs1, secret, null).doFinal(new byte[97]));
        show("too long, bare name", () -> encrypting("RSA", open, null).doFinal(new byte[97]));
        show("OAEP across providers", () -> decrypting("RSA/ECB/OAEPWithSHA256AndMGF1Padding", secret, null)
                .doFinal(encrypting("RSA/ECB/OAEPWithSHA-256AndMGF1Padding", open, null).doFinal(new byte[] {2})));
        byte[] pkcs8 = secret.getEncoded();
        show("PKCS #1 for PKCS #8", () -> factory.generatePrivate(new PKCS8EncodedKeySpec(Arrays.copyOfRange(pkcs8, 26, pkcs8.length))).equals(secret));
        show("bytes after a key", () -> factory.generatePublic(new X509EncodedKeySpec(Arrays.copyOf(open.getEncoded(), 200))).equals(open));
        show("no key", () -> KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(new byte[9])));
        for (String name : List.of("SHA1withRSA", "MD5WithRSAEncryption", "SHA256withRSA/PSS", "NONEwithRSA")) {
            sign(name, pair);
        }
    }

    static void curves() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("prime256v1"));
        KeyPair pair = generator.generateKeyPair();
        sign("SHA256withECDSA", pair);
        show("encodings", () -> pair.getPublic().getEncoded().length + " " + pair.getPrivate().getEncoded().length);
        show("compressed generator", () -> KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(HEX.parseHex(
                "3039301306072a8648ce3d020106082a8648ce3d030107032200036b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"))));
        show("secp256k1", () -> {
            generator.initialize(new ECGenParameterSpec("secp256k1"));
            return "taken";
        });
        for (String[] names : new String[][] {{"EC", "ECDH"}, {"XDH", "XDH"}}) {
            KeyPair ours = KeyPairGenerator.getInstance(names[0]).generateKeyPair();
            KeyPair theirs = KeyPairGenerator.getInstance(names[0]).generateKeyPair();
            show(names[1], () -> agree(names[1], ours, theirs).equals(agree(names[1], theirs, ours)));
        }
    }

    static SecretKey agree(String name, KeyPair ours, KeyPair theirs) throws Exception {
        KeyAgreement agreement = KeyAgreement.getInstance(name);
        agreement.init(ours.getPrivate());
        agreement.doPhase(theirs.getPublic(), true);
        return agreement.generateSecret("AES");
    }

    static void sign(String name, KeyPair pair) {
        show(name, () -> {
            Signature signature = Signature.getInstance(name);
            signature.initSign(pair.getPrivate());
            signature.update(new byte[20]);
            byte[] signed = signature.sign();
            signature.initVerify(pair.getPublic());
            signature.update(new byte[20]);
            return signature.verify(signed) + " " + signature.verify(new byte[3]);
        });
    }

    static Cipher encrypting(String name, Key key, AlgorithmParameterSpec parameters) throws Exception {
        return start(name, Cipher.ENCRYPT_MODE, key, parameters);
    }

    static Cipher decrypting(String name, Key key, AlgorithmParameterSpec parameters) throws Exception {
        return start(name, Cipher.DECRYPT_MODE, key, parameters);
    }

    static Cipher start(String name, int mode, Key key, AlgorithmParameterSpec parameters) throws Exception {
        Cipher cipher = Cipher.getInstance(name);
        if (parameters == null) {
            cipher.init(mode, key);
        } else {
            cipher.init(mode, key, parameters);
        }
        return cipher;
    }

    static SecretKey key(String digits) {
        return new SecretKeySpec(HEX.parseHex(digits), "any");
    }

    static IvParameterSpec iv(String digits) {
        return new IvParameterSpec(HEX.parseHex(digits));
    }

    static void show(String label, Callable<Object> action) {
        System.out.println(label + ": " + text(action));
    }

    static String text(Callable<Object> action) {
        try {
            Object result = action.call();
            return result instanceof byte[] bytes ? "<" + HEX.formatHex(bytes) + ">" : String.valueOf(result);
        } catch (Exception refusal) {
            return refusal.toString();
        }
    }
}
