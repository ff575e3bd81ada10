package com.android.org.bouncycastle.jce.provider;

import com.sun.crypto.provider.RawBlocks;
import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Der;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.Jdk;
import dalvik.run.crypto.PaddedFlow;
import dalvik.run.crypto.Padding;
import dalvik.run.crypto.Rc4;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import javax.crypto.spec.PBEParameterSpec;

/** What the formats of key stores share. */
final class Sealing {
    /** A damaged count would otherwise look like a hang. */
    private static final int MOST_ROUNDS = 10_000_000;

    private Sealing() {}

    static byte[] bytesOf(char[] password) {
        return Derivation.PKCS12.bytesOf(password == null ? new char[0] : password);
    }

    static int checked(int rounds) throws IOException {
        if (rounds < 0 || rounds > MOST_ROUNDS) {
            throw new IOException("Key store corrupted: it asks for " + rounds + " iterations");
        }
        return rounds;
    }

    static byte[] crypt(boolean encrypting, PasswordScheme scheme, byte[] password, byte[] salt, int rounds, byte[] data)
            throws IOException, GeneralSecurityException {
        Secret secret = scheme.derive(password, new PBEParameterSpec(salt, checked(rounds)), scheme.cipher());
        return scheme.cipher().equals("RC4") ? new Rc4(secret.key()).process(data)
                : cbc(encrypting, scheme.cipher(), secret, data);
    }

    static byte[] cbc(boolean encrypting, String cipher, Secret secret, byte[] data) throws GeneralSecurityException {
        RawBlocks blocks = new RawBlocks(cipher, "CBC", 0, encrypting, secret.key(), secret.iv());
        Flow flow = new PaddedFlow(blocks, RawBlocks.blockSize(cipher), Padding.PKCS7, encrypting, true);
        byte[] head = new byte[flow.updateSize(data.length)];
        flow.update(data, 0, data.length, head, 0);
        return Bytes.join(head, flow.finish());
    }

    static byte[] mac(String digest, int keyLength, byte[] password, byte[] salt, int rounds, byte[] data) throws IOException {
        return Jdk.hmac(digest, Derivation.PKCS12.forMac(digest, password, salt, checked(rounds), keyLength)).doFinal(data);
    }

    static Certificate certificate(String type, byte[] encoded) throws IOException {
        try {
            return CertificateFactory.getInstance(type).generateCertificate(new ByteArrayInputStream(encoded));
        } catch (GeneralSecurityException cause) {
            throw new IOException(cause.toString(), cause);
        }
    }

    static PrivateKey privateKey(byte[] pkcs8) throws IOException, GeneralSecurityException {
        String algorithm = Der.fields(Der.fields(pkcs8, 3)[1], 1)[0].getOID().toString();
        return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
    }
}
