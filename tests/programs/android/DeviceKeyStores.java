// options: --android --sandbox
// stderr: key attestation
// skip: gc eager interp

import static android.security.keystore.KeyProperties.*;

import android.net.http.X509TrustManagerExtensions;
import android.security.keystore.*;
import java.io.*;
import java.nio.ByteBuffer;
import java.security.*;
import java.security.cert.Certificate;
import java.security.cert.*;
import java.security.spec.*;
import java.util.*;
import java.util.concurrent.Callable;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.net.ssl.*;
import javax.security.auth.x500.X500Principal;

/** The device's key stores and certificates, and TLS over them. The behaviour is as Android 14's source has it. */
public class DeviceKeyStores {
    static final HexFormat HEX = HexFormat.of();
    static final char[] PASSWORD = "harbour".toCharArray();
    /** Each holds the AES key 000102…0f as "key", and was written by Android's Bouncy Castle. */
    static final String BKS =
            "AAAAAgAAABSfoWjowKGBnHeLXEQIt4vCPW9f7QAABr8EAANrZXkAAAGiztFj+AAAAAAAAAA8AAAAFFcTG232/pdyVD2q3JwF4P7I"
            + "kr3gAAAHAe33ndVY4jFXMGtL22sQz/awUL22nu+afGfo2q+dkeKdADJa7rAep/V7MbysXIhXOcfGShmi";
    static final String UBER =
            "AAAAAQAAABSknn75r7ZkaPwix8C6DPuI40vX5wAAByYtqKpQ/DUCSQHupKH8+aElUkkSmmEWPvhIAO1O1kL605aEqvXnE2Zd6MU0"
            + "CibBSO/XovQl2xqZA4I2WU79ubGm9BrEqdsP7yD65vN+8onE2cMlnDOdwbS3xQgRuuAbITdfLDTuGSXopgK/ALEbQgLB";
    /** Signed by its own key on P-256, with OpenSSL. */
    static final String CERTIFICATE = """
            -----BEGIN CERTIFICATE-----
            MIICGjCCAb+gAwIBAgIBATAKBggqhkjOPQQDAjBVMQswCQYDVQQGEwJVUzEQMA4G
            A1UECgwHQW5kcm9pZDEWMBQGA1UEAwwNQW5kcm9pZCBEZWJ1ZzEcMBoGCSqGSIb3
            DQEJARYNYUBleGFtcGxlLm9yZzAgFw0yNzAxMDEwMTEyNDJaGA8yMDUxMDgyMzAx
            MTI0MlowVTELMAkGA1UEBhMCVVMxEDAOBgNVBAoMB0FuZHJvaWQxFjAUBgNVBAMM
            DUFuZHJvaWQgRGVidWcxHDAaBgkqhkiG9w0BCQEWDWFAZXhhbXBsZS5vcmcwWTAT
            BgcqhkjOPQIBBggqhkjOPQMBBwNCAAR14ewzVchR1OUfPcmX9YL3PzrIJNCTc6VZ
            s9t7QJu8DEgrtZTiM6LAbDMO95iB5SUVOJVIptH8o7qTmEB1cWaSo34wfDAdBgNV
            HQ4EFgQUtVyXkagWZofz3orlNhletZo35oYwHwYDVR0jBBgwFoAUtVyXkagWZofz
            3orlNhletZo35oYwDwYDVR0TAQH/BAUwAwEB/zAcBgNVHREEFTATggtleGFtcGxl
            Lm9yZ4cECgAAATALBgNVHQ8EBAMCAoQwCgYIKoZIzj0EAwIDSQAwRgIhAKEowIl0
            PqFoiFcQx82AxDfjJ096R+QJoPn0WjTCeZjJAiEA1RzZOMYhTi0OHa2pGZnn5Vhv
            fApRGusLRTHy8HRZmlE=
            -----END CERTIFICATE-----
            """;

    static KeyStore vault;

    public static void main(String[] args) throws Exception {
        vault = KeyStore.getInstance("AndroidKeyStore");
        vault.load(null);
        secretKeys();
        refusals();
        keyPairs();
        certificates();
        files();
    }

    static SecretKey generate(String algorithm, KeyGenParameterSpec.Builder spec) throws Exception {
        KeyGenerator generator = KeyGenerator.getInstance(algorithm, "AndroidKeyStore");
        generator.init(spec.build());
        return generator.generateKey();
    }

    static KeyPair generatePair(String algorithm, KeyGenParameterSpec.Builder spec) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm, "AndroidKeyStore");
        generator.initialize(spec.build());
        return generator.generateKeyPair();
    }

    static KeyGenParameterSpec.Builder gcm(String alias, int purposes) {
        return new KeyGenParameterSpec.Builder(alias, purposes).setBlockModes(BLOCK_MODE_GCM)
                .setEncryptionPaddings(ENCRYPTION_PADDING_NONE);
    }

    static Cipher start(String name, int mode, Key key, AlgorithmParameterSpec parameters) throws Exception {
        Cipher cipher = Cipher.getInstance(name);
        cipher.init(mode, key, parameters);
        return cipher;
    }

    static Cipher sealing(Key key) throws Exception {
        return start("AES/GCM/NoPadding", Cipher.ENCRYPT_MODE, key, null);
    }

    static void secretKeys() throws Exception {
        SecretKey key = generate("AES", gcm("master", PURPOSE_ENCRYPT | PURPOSE_DECRYPT).setKeySize(256));
        show("not exported", () -> key.getFormat() + " " + key.getEncoded() + " " + key.getClass().getName());
        Cipher sealer = sealing(key);
        sealer.updateAAD(new byte[3]);
        byte[] sealed = sealer.doFinal(new byte[] {1, 2, 3});
        Key again = ((KeyStore.SecretKeyEntry) vault.getEntry("master", null)).getSecretKey();
        show("opened", () -> {
            Cipher opener = start("AES/GCM/NoPadding", Cipher.DECRYPT_MODE, again, new GCMParameterSpec(128, sealer.getIV()));
            opener.updateAAD(new byte[3]);
            return opener.getProvider().getName() + " " + HEX.formatHex(opener.doFinal(sealed));
        });
        show("forged", () -> start("AES/GCM/NoPadding", Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, sealer.getIV()))
                .doFinal(sealed));
        show("own nonce", () -> start("AES/GCM/NoPadding", Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, new byte[12])));
        show("other mode", () -> start("AES/CBC/PKCS7Padding", Cipher.ENCRYPT_MODE, key, null));
        show("described", () -> {
            KeyInfo info = (KeyInfo) SecretKeyFactory.getInstance("AES", "AndroidKeyStore").getKeySpec(key, KeyInfo.class);
            return List.of(info.getKeystoreAlias(), info.getKeySize(), info.getPurposes(), List.of(info.getBlockModes()),
                    info.getOrigin());
        });
        vault.deleteEntry("master");
        show("deleted", () -> sealing(key));

        SecretKey plain = new SecretKeySpec("Jefe1234".getBytes(), "HmacSHA256");
        vault.setEntry("imported", new KeyStore.SecretKeyEntry(plain), new KeyProtection.Builder(PURPOSE_SIGN).build());
        show("imported", () -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(plain);
            byte[] expected = mac.doFinal(new byte[5]);
            mac.init(vault.getKey("imported", null));
            return Arrays.equals(expected, mac.doFinal(new byte[5]));
        });
    }

    static void refusals() {
        show("wrong purpose", () -> sealing(generate("AES", gcm("opens", PURPOSE_DECRYPT))));
        show("expired", () -> sealing(generate("AES", gcm("old", PURPOSE_ENCRYPT).setKeyValidityEnd(new Date(0)))));
        show("used up", () -> {
            sealing(generate("AES", gcm("once", PURPOSE_ENCRYPT).setMaxUsageCount(1))).doFinal();
            return !vault.containsAlias("once");
        });
        show("ECB", () -> generate("AES", gcm("x", PURPOSE_ENCRYPT).setBlockModes(BLOCK_MODE_ECB)));
        show("lock screen", () -> generate("AES", gcm("x", PURPOSE_ENCRYPT).setUserAuthenticationRequired(true)));
        show("StrongBox", () -> generate("AES", gcm("x", PURPOSE_ENCRYPT).setIsStrongBoxBacked(true)));
        show("attestation", () -> generatePair("EC", gcm("x", PURPOSE_SIGN).setAttestationChallenge(new byte[1])));
        show("aliases", () -> Collections.list(vault.aliases()));
    }

    static void keyPairs() throws Exception {
        KeyPair rsa = generatePair("RSA",
                new KeyGenParameterSpec.Builder("rsa", PURPOSE_DECRYPT).setKeySize(1024).setDigests(DIGEST_SHA256)
                .setEncryptionPaddings(ENCRYPTION_PADDING_RSA_OAEP));
        String oaep = "RSA/ECB/OAEPWithSHA-256AndMGF1Padding";
        for (OAEPParameterSpec mask : Arrays.asList(null,
                new OAEPParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA1, PSource.PSpecified.DEFAULT))) {
            show(mask == null ? "OAEP by name alone" : "OAEP with SHA-1 for the mask",
                    () -> start(oaep, Cipher.DECRYPT_MODE, rsa.getPrivate(), null)
                    .doFinal(start(oaep, Cipher.ENCRYPT_MODE, rsa.getPublic(), mask).doFinal(new byte[] {4})));
        }
        KeyPair ec = generatePair("EC", new KeyGenParameterSpec.Builder("ec", PURPOSE_SIGN).setDigests(DIGEST_SHA256));
        X509Certificate certificate = (X509Certificate) vault.getCertificate("ec");
        certificate.verify(ec.getPublic());
        show("its certificate", () -> certificate.getSubjectDN() + " " + certificate.getNotAfter().toInstant());
        for (String name : List.of("SHA256withECDSA", "SHA1withECDSA")) {
            show(name, () -> {
                Signature signature = Signature.getInstance(name);
                signature.initVerify(certificate);
                signature.initSign(((KeyStore.PrivateKeyEntry) vault.getEntry("ec", null)).getPrivateKey());
                byte[] signed = signature.sign();
                signature.initVerify(certificate);
                return signature.verify(signed);
            });
        }
    }

    static X509Certificate parse(byte[] encoded) throws CertificateException {
        return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
    }

    static void certificates() throws Exception {
        X509Certificate certificate = parse(CERTIFICATE.getBytes());
        System.out.print(certificate);
        show("name", () -> certificate.getSubjectDN().getName());
        show("by reflection", () -> certificate.getClass().getMethod("getSigAlgName").invoke(certificate));
        show("old API", () -> javax.security.cert.X509Certificate.getInstance(certificate.getEncoded()).getPublicKey()
                .equals(certificate.getPublicKey()));
        certificate.verify(certificate.getPublicKey(), "AndroidOpenSSL");
        show("from PKCS #7", () -> parse(CertificateFactory.getInstance("X509").generateCertPath(List.of(certificate))
                .getEncoded("PKCS7")).equals(certificate));
        show("after a blank line", () -> parse(("\n" + CERTIFICATE).getBytes()));
        show("two and a rest", () -> CertificateFactory.getInstance("X509")
                .generateCertificates(new ByteArrayInputStream((CERTIFICATE + CERTIFICATE + "x").getBytes())).size());
        show("authorities",
                () -> Collections.list(load("AndroidCAStore", null, null).aliases()).get(0).matches("system:[0-9a-f]{8}\\.0"));
    }

    static KeyStore load(String type, byte[] file, char[] password) throws Exception {
        KeyStore store = KeyStore.getInstance(type);
        store.load(file == null ? null : new ByteArrayInputStream(file), password);
        return store;
    }

    static void files() throws Exception {
        byte[] bks = Base64.getDecoder().decode(BKS);
        show("BKS", () -> load("BKS", bks, PASSWORD).getKey("key", PASSWORD).getEncoded());
        show("UBER", () -> load("UBER", Base64.getDecoder().decode(UBER), PASSWORD).getKey("key", PASSWORD).getEncoded());
        show("wrong password", () -> load("BKS", bks, new char[1]));
        show("no password", () -> load("BKS", bks, null).getKey("key", null));
        show("cut short", () -> load("BKS", Arrays.copyOf(bks, 60), PASSWORD));
        show("not PKCS12", () -> load("PKCS12", bks, PASSWORD));

        KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
        Certificate certificate = signedBy(pair);
        for (String type : List.of("BKS", "UBER", "PKCS12")) {
            KeyStore written = load(type, null, null);
            written.setKeyEntry("Server", pair.getPrivate(), PASSWORD, new Certificate[] {certificate});
            written.setCertificateEntry("Other", parse(CERTIFICATE.getBytes()));
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            written.store(file, PASSWORD);
            KeyStore read = load(type, file.toByteArray(), PASSWORD);
            show(type + " again", () -> List.of(new TreeSet<>(Collections.list(read.aliases())),
                    read.containsAlias("server"), read.isCertificateEntry("Other"), read.getKey("Server", PASSWORD)
                    .equals(pair.getPrivate()), List.of(read.getCertificateChain("Server")).equals(List.of(certificate))));
            if (type.equals("BKS")) {
                show("TLS 1.3", () -> handshake(read, "TLSv1.3"));
                show("TLS 1.2", () -> handshake(read, "TLSv1.2"));
            }
        }
    }

    /** One of the vault's certificates, with its key and its signature exchanged. */
    static Certificate signedBy(KeyPair pair) throws Exception {
        PublicKey other = generatePair("EC", new KeyGenParameterSpec.Builder("model", PURPOSE_SIGN)
                .setCertificateSubject(new X500Principal("CN=server"))).getPublic();
        String body = HEX.formatHex(((X509Certificate) vault.getCertificate("model")).getTBSCertificate())
                .replace(HEX.formatHex(other.getEncoded()), HEX.formatHex(pair.getPublic().getEncoded()));
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(pair.getPrivate());
        signature.update(HEX.parseHex(body));
        byte[] signed = signature.sign();
        String fields = body + "300a06082a8648ce3d040302" + String.format("03%02x00", signed.length + 1) + HEX.formatHex(signed);
        return parse(HEX.parseHex(String.format("3082%04x", fields.length() / 2) + fields));
    }

    static String handshake(KeyStore store, String protocol) throws Exception {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("X509");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), new SecureRandom());
        SSLEngine client = context.createSSLEngine();
        SSLEngine server = context.createSSLEngine();
        client.setUseClientMode(true);
        server.setUseClientMode(false);
        client.setEnabledProtocols(new String[] {protocol});
        ByteBuffer message = ByteBuffer.wrap("hello".getBytes());
        ByteBuffer received = ByteBuffer.allocate(1 << 16);
        for (int turn = 0; turn < 40 && received.position() == 0; turn++) {
            pass(client, message, server, received);
            pass(server, ByteBuffer.allocate(0), client, ByteBuffer.allocate(1 << 16));
        }
        X509Certificate[] sent = {(X509Certificate) client.getSession().getPeerCertificates()[0], parse(CERTIFICATE.getBytes())};
        show("links", () -> new X509TrustManagerExtensions((X509TrustManager) trust.getTrustManagers()[0])
                .checkServerTrusted(sent, "RSA", "server").size());
        return List.of(new String(received.array(), 0, received.position()), client.getSession().getProtocol(),
                context.getProvider().getName(), trust.getProvider().getName(),
                client.getSession().getPeerCertificates()[0].getClass().getSimpleName()).toString();
    }

    static void pass(SSLEngine sender, ByteBuffer data, SSLEngine receiver, ByteBuffer received) throws Exception {
        ByteBuffer wire = ByteBuffer.allocate(1 << 16);
        sender.wrap(data, wire);
        for (wire.flip(); wire.hasRemaining() && receiver.unwrap(wire, received).bytesConsumed() > 0; ) {
            for (Runnable task = receiver.getDelegatedTask(); task != null; task = receiver.getDelegatedTask()) {
                task.run();
            }
        }
    }

    static void show(String label, Callable<Object> action) {
        try {
            Object result = action.call();
            System.out.println(label + ": " + (result instanceof byte[] bytes ? HEX.formatHex(bytes) : result));
        } catch (Exception refusal) {
            System.out.println(label + ": " + refusal
                    + (refusal.getCause() instanceof android.security.KeyStoreException cause ? ", " + cause.getMessage() : ""));
        }
    }
}
