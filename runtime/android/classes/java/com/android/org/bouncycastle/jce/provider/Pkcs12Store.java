package com.android.org.bouncycastle.jce.provider;

import com.android.org.bouncycastle.jce.provider.Pkcs12File.Bag;
import dalvik.run.crypto.Der;
import dalvik.run.crypto.EntryStore;
import dalvik.run.crypto.Jdk;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Hashtable;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sun.security.util.DerValue;

/**
 * Unlike the JDK's store, it opens every key with the store's password and then ignores a key's own, keeps the case of an
 * alias, trusts any certificate that has a name, and holds no secret keys.
 */
final class Pkcs12Store extends EntryStore<PrivateKey> {
    private final Map<String, Entry<PrivateKey>> entries = new Hashtable<>();

    @Override
    protected Map<String, Entry<PrivateKey>> entries() {
        return entries;
    }

    @Override
    protected Entry<PrivateKey> find(String alias) {
        return entries.values().stream().filter(entry -> entry.alias().equalsIgnoreCase(alias)).findFirst().orElse(null);
    }

    @Override
    protected void put(Entry<PrivateKey> entry) throws KeyStoreException {
        engineDeleteEntry(entry.alias());
        super.put(entry);
    }

    @Override
    protected Key recover(Entry<PrivateKey> entry, char[] password) {
        return entry.key();
    }

    @Override
    public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain) throws KeyStoreException {
        if (!(key instanceof PrivateKey secret)) {
            throw new KeyStoreException("PKCS12 does not support non-PrivateKeys");
        }
        put(new Entry<>(alias, secret, chain));
    }

    @Override
    public boolean engineProbe(InputStream stream) throws IOException {
        return stream.read() == DerValue.tag_Sequence;
    }

    @Override
    public void engineLoad(InputStream stream, char[] password) throws IOException {
        if (stream == null) {
            return;
        }
        byte[] file = stream.readAllBytes();
        if (file.length == 0 || file[0] != DerValue.tag_Sequence) {
            throw new IOException("stream does not represent a PKCS12 key store");
        }
        List<Bag> bags = new Pkcs12File(password).read(file);
        entries.clear();
        Map<Bag, X509Certificate> certificates = new LinkedHashMap<>();
        try {
            for (Bag bag : bags) {
                if (!bag.isKey()) {
                    certificates.put(bag, (X509Certificate) Sealing.certificate("X.509", bag.encoded()));
                    if (bag.name() != null) {
                        put(new Entry<>(bag.name(), null, certificates.get(bag)));
                    }
                }
            }
            for (Bag bag : bags) {
                if (bag.isKey()) {
                    putKey(bag, certificates);
                }
            }
        } catch (GeneralSecurityException cause) {
            throw new IOException("exception unwrapping private key - " + cause);
        }
    }

    /** A key with no id goes with the first certificate. */
    private void putKey(Bag key, Map<Bag, X509Certificate> certificates) throws IOException, GeneralSecurityException {
        X509Certificate leaf = certificates.keySet().stream().filter(bag -> key.id() == null || key.id().equals(bag.id()))
                .findFirst().map(certificates::get).orElse(null);
        String alias = key.name() != null ? key.name() : key.id() != null ? key.id() : leaf != null ? idOf(leaf) : "unmarked";
        put(new Entry<>(alias, Sealing.privateKey(key.encoded()), chainFrom(leaf, certificates.values())));
    }

    private static Certificate[] chainFrom(X509Certificate leaf, Collection<X509Certificate> all) {
        List<X509Certificate> chain = new ArrayList<>();
        for (X509Certificate link = leaf; link != null && !chain.contains(link); link = issuerOf(link, all)) {
            chain.add(link);
        }
        return chain.toArray(new Certificate[0]);
    }

    private static X509Certificate issuerOf(X509Certificate link, Collection<X509Certificate> all) {
        if (link.getIssuerX500Principal().equals(link.getSubjectX500Principal())) {
            return null;
        }
        return all.stream().filter(other -> other.getSubjectX500Principal().equals(link.getIssuerX500Principal()))
                .findFirst().orElse(null);
    }

    private static String idOf(Certificate certificate) throws IOException {
        return HexFormat.of()
                .formatHex(Jdk.digest("SHA-1").digest(Der.fields(certificate.getPublicKey().getEncoded(), 2)[1].getBitString()));
    }

    @Override
    public void engineStore(OutputStream stream, char[] password) throws IOException {
        List<Bag> bags = new ArrayList<>();
        try {
            for (Entry<PrivateKey> entry : entries.values()) {
                String id = entry.key() == null || entry.chain().isEmpty() ? null : idOf(entry.chain().get(0));
                if (entry.key() != null) {
                    bags.add(new Bag(true, entry.key().getEncoded(), entry.alias(), id));
                }
                for (int i = 0; i < entry.chain().size(); i++) {
                    bags.add(new Bag(false, entry.chain().get(i).getEncoded(), i == 0 ? entry.alias() : null,
                            i == 0 ? id : null));
                }
            }
            stream.write(new Pkcs12File(password).write(bags));
        } catch (GeneralSecurityException cause) {
            throw new IOException("exception encrypting data - " + cause);
        }
    }
}
