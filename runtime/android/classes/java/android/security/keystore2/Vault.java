package android.security.keystore2;

import android.security.keystore.KeyAuthorizations;
import android.security.keystore.KeyPermanentlyInvalidatedException;
import android.security.keystore.KeyProtection;
import dalvik.run.crypto.EntryStore.Entry;
import dalvik.run.crypto.Jdk;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.ProviderException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** The app's entries. Each is a file in the device's storage, so it lasts as long as the app's other data. */
final class Vault {
    private static final File FOLDER = new File("/data/misc/keystore");
    private static final String SUFFIX = ".entry";
    private static final int VERSION = 1;
    private static final long NO_DATE = Long.MIN_VALUE;

    private static Map<String, Entry<StoredKey>> entries;

    private Vault() {}

    static synchronized Map<String, Entry<StoredKey>> entries() {
        if (entries == null) {
            Map<String, Entry<StoredKey>> found = new ConcurrentSkipListMap<>();
            for (File file : FOLDER.isDirectory() ? FOLDER.listFiles((folder, name) -> name.endsWith(SUFFIX)) : new File[0]) {
                try (InputStream in = new FileInputStream(file)) {
                    Entry<StoredKey> entry = read(new DataInputStream(new ByteArrayInputStream(in.readAllBytes())));
                    found.put(entry.alias(), entry);
                } catch (IOException | CertificateException cause) {
                    throw new ProviderException("cannot read the key store's " + file + ": " + cause, cause);
                }
            }
            entries = found;
        }
        return entries;
    }

    static synchronized void put(Entry<StoredKey> entry) {
        File file = fileOf(entry.alias());
        File draft = new File(FOLDER, "draft");
        FOLDER.mkdirs();
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            write(entry, new DataOutputStream(bytes));
            try (OutputStream out = new FileOutputStream(draft)) {
                bytes.writeTo(out);
            }
            if (!draft.renameTo(file)) {
                throw new IOException("it cannot be replaced");
            }
        } catch (IOException | CertificateException cause) {
            throw new ProviderException("cannot write the key store's " + file + ": " + cause, cause);
        }
        entries().put(entry.alias(), entry);
    }

    static synchronized void delete(String alias) {
        if (entries().remove(alias) != null && !fileOf(alias).delete()) {
            throw new ProviderException("cannot delete the key store's " + fileOf(alias));
        }
    }

    /** Throws if the key has since been deleted or replaced. */
    static StoredKey open(AndroidKeyStoreKey handle) throws KeyPermanentlyInvalidatedException {
        Entry<StoredKey> entry = entryOf(handle);
        if (entry == null) {
            throw new KeyPermanentlyInvalidatedException();
        }
        return entry.key();
    }

    /** Counts a finished operation against a key of limited use, and deletes it after the last. */
    static synchronized void spend(AndroidKeyStoreKey handle) {
        Entry<StoredKey> entry = entryOf(handle);
        StoredKey key = entry == null ? null : entry.key();
        if (key != null && key.usesLeft() == 1) {
            delete(handle.alias);
        } else if (key != null && key.usesLeft() > 1) {
            StoredKey used = new StoredKey(key.id(), key.algorithm(), key.material(), key.size(), key.origin(),
                    key.usesLeft() - 1, key.rules());
            put(new Entry<>(entry.alias(), entry.time(), used, entry.chain()));
        }
    }

    private static Entry<StoredKey> entryOf(AndroidKeyStoreKey handle) {
        Entry<StoredKey> entry = entries().get(handle.alias);
        return entry != null && entry.key() != null && entry.key().id() == handle.id ? entry : null;
    }

    private static File fileOf(String alias) {
        return new File(FOLDER,
                HexFormat.of().formatHex(Jdk.digest("SHA-256").digest(alias.getBytes(StandardCharsets.UTF_16BE))) + SUFFIX);
    }

    private static void write(Entry<StoredKey> entry, DataOutputStream out) throws IOException, CertificateException {
        out.writeInt(VERSION);
        out.writeUTF(entry.alias());
        out.writeLong(entry.time());
        out.writeInt(entry.chain().size());
        for (Certificate certificate : entry.chain()) {
            out.writeUTF(HexFormat.of().formatHex(certificate.getEncoded()));
        }
        StoredKey key = entry.key();
        out.writeBoolean(key != null);
        if (key != null) {
            out.writeLong(key.id());
            out.writeUTF(key.algorithm());
            out.writeUTF(HexFormat.of().formatHex(key.material()));
            out.writeInt(key.size());
            out.writeInt(key.origin());
            out.writeInt(key.usesLeft());
            writeRules(key.rules(), out);
        }
    }

    private static Entry<StoredKey> read(DataInputStream in) throws IOException, CertificateException {
        if (in.readInt() != VERSION) {
            throw new IOException("it is of an unknown version");
        }
        String alias = in.readUTF();
        long time = in.readLong();
        List<Certificate> chain = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            chain.add(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(readBytes(in))));
        }
        StoredKey key = !in.readBoolean() ? null
                : new StoredKey(in.readLong(), in.readUTF(), readBytes(in), in.readInt(), in.readInt(), in.readInt(),
                readRules(in));
        return new Entry<>(alias, time, key, chain);
    }

    /** No key that needs the user is ever admitted, so those rules are left out. */
    private static void writeRules(KeyAuthorizations rules, DataOutputStream out) throws IOException {
        out.writeInt(rules.getPurposes());
        out.writeBoolean(rules.isRandomizedEncryptionRequired());
        String[] digests = rules.isDigestsSpecified() ? rules.getDigests() : new String[0];
        String[][] lists = {digests, rules.getBlockModes(), rules.getEncryptionPaddings(), rules.getSignaturePaddings()};
        for (String[] names : lists) {
            out.writeUTF(String.join(" ", names));
        }
        Date[] dates = {
            rules.getKeyValidityStart(), rules.getKeyValidityForOriginationEnd(), rules.getKeyValidityForConsumptionEnd(),
        };
        for (Date date : dates) {
            out.writeLong(date == null ? NO_DATE : date.getTime());
        }
    }

    private static KeyAuthorizations readRules(DataInputStream in) throws IOException {
        return new KeyProtection.Builder(in.readInt()).setRandomizedEncryptionRequired(in.readBoolean())
                .setDigests(readNames(in)).setBlockModes(readNames(in)).setEncryptionPaddings(readNames(in))
                .setSignaturePaddings(readNames(in))
                .setKeyValidityStart(readDate(in)).setKeyValidityForOriginationEnd(readDate(in))
                .setKeyValidityForConsumptionEnd(readDate(in))
                .build();
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        try {
            return HexFormat.of().parseHex(in.readUTF());
        } catch (IllegalArgumentException damaged) {
            throw new IOException(damaged);
        }
    }

    private static String[] readNames(DataInputStream in) throws IOException {
        String names = in.readUTF();
        return names.isEmpty() ? new String[0] : names.split(" ");
    }

    private static Date readDate(DataInputStream in) throws IOException {
        long time = in.readLong();
        return time == NO_DATE ? null : new Date(time);
    }
}
