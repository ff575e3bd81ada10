package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Entropy;
import dalvik.run.crypto.EntryStore;
import dalvik.run.crypto.Jdk;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyStoreException;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import javax.crypto.spec.SecretKeySpec;

/**
 * Bouncy Castle's two stores. Each has a version, a salt and a count, and then its entries: in {@code BKS} followed by a
 * MAC, and in {@code UBER} followed by a hash and encrypted with it.
 */
final class BksStore extends EntryStore<BksStore.Held> {
    private static final int END = 0;
    private static final int CERTIFICATE = 1;
    private static final int PLAIN_KEY = 2;
    private static final int OPAQUE_KEY = 3;
    private static final int SEALED_KEY = 4;

    private static final int PRIVATE = 0;
    private static final int PUBLIC = 1;
    private static final int SECRET = 2;

    private static final int SALT = 20;
    private static final int SHA1 = 20;
    private static final int ROUNDS = 2047;

    /** One of the three kinds of key, as it is in the file. */
    record Held(int kind, byte[] bytes) {}

    private final boolean isUber;
    /** Its order is that of the aliases on a device. */
    private final Map<String, Entry<Held>> entries = new Hashtable<>();

    BksStore(boolean isUber) {
        this.isUber = isUber;
    }

    @Override
    protected Map<String, Entry<Held>> entries() {
        return entries;
    }

    @Override
    public boolean engineProbe(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        return !isUber && isKnown(in.readInt()) && in.readInt() == SALT;
    }

    private static boolean isKnown(int version) {
        return version >= 0 && version <= 2;
    }

    @Override
    public void engineLoad(InputStream stream, char[] password) throws IOException {
        entries.clear();
        if (stream == null) {
            return;
        }
        DataInputStream in = new DataInputStream(stream);
        int version = in.readInt();
        if (!isKnown(version)) {
            throw new IOException("Wrong version of key store.");
        }
        byte[] salt = readBytes(in);
        if (salt.length == 0) {
            throw new IOException("Invalid salt detected");
        }
        int rounds = in.readInt();
        byte[] secret = Sealing.bytesOf(password);
        byte[] body = isUber ? cryptStore(false, secret, salt, rounds, in.readAllBytes()) : in.readAllBytes();

        DataInputStream rest = reading(body);
        List<Entry<Held>> read = new ArrayList<>();
        for (int kind = rest.read(); kind > END; kind = rest.read()) {
            read.add(readEntry(kind, rest));
        }
        byte[] covered = Arrays.copyOf(body, body.length - rest.available());
        byte[] check = new byte[SHA1];
        rest.readFully(check);
        // With no password, a BKS store is taken on trust.
        if ((isUber || secret.length > 0) && !MessageDigest.isEqual(check, checkOf(covered, version, secret, salt, rounds))) {
            throw new IOException("KeyStore integrity check failed.");
        }
        read.forEach(entry -> entries.put(entry.alias(), entry));
    }

    @Override
    public void engineStore(OutputStream stream, char[] password) throws IOException, CertificateException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (Entry<Held> entry : entries.values()) {
            writeEntry(entry, new DataOutputStream(body));
        }
        body.write(END);
        int version = isUber ? 1 : 2;
        byte[] secret = Sealing.bytesOf(password);
        byte[] salt = Entropy.bytes(SALT);
        body.write(checkOf(body.toByteArray(), version, secret, salt, ROUNDS));
        try (DataOutputStream out = new DataOutputStream(stream)) {
            out.writeInt(version);
            out.write(header(salt));
            out.write(isUber ? cryptStore(true, secret, salt, ROUNDS, body.toByteArray()) : body.toByteArray());
        }
    }

    /** Before version 2, the key of the MAC had 20 bits where 20 bytes were meant. */
    private byte[] checkOf(byte[] body, int version, byte[] password, byte[] salt, int rounds) throws IOException {
        return isUber ? Jdk.digest("SHA-1").digest(body)
                : Sealing.mac("SHA-1", version < 2 ? SHA1 / 8 : SHA1, password, salt, rounds, body);
    }

    private static byte[] cryptStore(boolean encrypting, byte[] password, byte[] salt, int rounds, byte[] data)
            throws IOException {
        try {
            return Sealing.crypt(encrypting, PasswordScheme.TWOFISH, password, salt, rounds, data);
        } catch (GeneralSecurityException cause) {
            throw new IOException("KeyStore integrity check failed.", cause);
        }
    }

    private static byte[] header(byte[] salt) {
        return ByteBuffer.allocate(salt.length + 2 * Integer.BYTES).putInt(salt.length).put(salt).putInt(ROUNDS).array();
    }

    private static Entry<Held> readEntry(int kind, DataInputStream in) throws IOException {
        String alias = in.readUTF();
        long time = in.readLong();
        List<Certificate> chain = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            chain.add(Sealing.certificate(in.readUTF(), readBytes(in)));
        }
        return switch (kind) {
            case CERTIFICATE -> new Entry<>(alias, time, null, List.of(Sealing.certificate(in.readUTF(), readBytes(in))));
            case PLAIN_KEY -> new Entry<>(alias, time, new Held(kind, encode(readKey(in))), chain);
            case OPAQUE_KEY, SEALED_KEY -> new Entry<>(alias, time, new Held(kind, readBytes(in)), chain);
            default -> throw new IOException("Unknown object type in store.");
        };
    }

    private static void writeEntry(Entry<Held> entry, DataOutputStream out) throws IOException, CertificateException {
        Held key = entry.key();
        out.write(key == null ? CERTIFICATE : key.kind);
        out.writeUTF(entry.alias());
        out.writeLong(entry.time());
        // A trusted certificate follows an empty chain.
        out.writeInt(key == null ? 0 : entry.chain().size());
        for (Certificate certificate : entry.chain()) {
            out.writeUTF(certificate.getType());
            writeBytes(certificate.getEncoded(), out);
        }
        if (key != null && key.kind == PLAIN_KEY) {
            out.write(key.bytes);
        } else if (key != null) {
            writeBytes(key.bytes, out);
        }
    }

    @Override
    protected Key recover(Entry<Held> entry, char[] password) throws UnrecoverableKeyException {
        Held key = entry.key();
        try {
            DataInputStream in = reading(key.bytes);
            return switch (key.kind) {
                case PLAIN_KEY -> readKey(in);
                case SEALED_KEY -> readKey(reading(
                        Sealing.crypt(false, PasswordScheme.TRIPLE_DES, Sealing.bytesOf(password), readBytes(in),
                                in.readInt(), in.readAllBytes())));
                default -> throw new RuntimeException("forget something!");
            };
        } catch (IOException | GeneralSecurityException wrongPassword) {
            throw new UnrecoverableKeyException("no match");
        }
    }

    @Override
    public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain) throws KeyStoreException {
        if (key.getEncoded() == null) {
            throw new KeyStoreException("the key has no encoding");
        }
        try {
            byte[] salt = Entropy.bytes(SALT);
            byte[] sealed = Sealing.crypt(true, PasswordScheme.TRIPLE_DES, Sealing.bytesOf(password), salt, ROUNDS, encode(key));
            put(new Entry<>(alias, new Held(SEALED_KEY, Bytes.join(header(salt), sealed)), chain));
        } catch (IOException | GeneralSecurityException cause) {
            throw new KeyStoreException(cause.toString(), cause);
        }
    }

    @Override
    public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain) throws KeyStoreException {
        put(new Entry<>(alias, new Held(OPAQUE_KEY, key.clone()), chain));
    }

    private static byte[] encode(Key key) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(key instanceof PrivateKey ? PRIVATE : key instanceof PublicKey ? PUBLIC : SECRET);
        out.writeUTF(key.getFormat());
        out.writeUTF(key.getAlgorithm());
        writeBytes(key.getEncoded(), out);
        return bytes.toByteArray();
    }

    private static Key readKey(DataInputStream in) throws IOException {
        // The format tells the kind too.
        in.readByte();
        String format = in.readUTF();
        String algorithm = in.readUTF();
        byte[] encoded = readBytes(in);
        try {
            return switch (format) {
                case "RAW" -> new SecretKeySpec(encoded, algorithm);
                case "PKCS#8", "PKCS8" -> Sealing.privateKey(encoded);
                case "X.509", "X509" -> KeyFactory.getInstance(algorithm).generatePublic(new X509EncodedKeySpec(encoded));
                default -> throw new IOException("Key format " + format + " not recognised!");
            };
        } catch (GeneralSecurityException | IllegalArgumentException cause) {
            throw new IOException("Exception creating key: " + cause);
        }
    }

    private static DataInputStream reading(byte[] bytes) {
        return new DataInputStream(new ByteArrayInputStream(bytes));
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] bytes = in.readNBytes(Math.max(0, length));
        if (bytes.length != length) {
            throw new EOFException();
        }
        return bytes;
    }

    private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
