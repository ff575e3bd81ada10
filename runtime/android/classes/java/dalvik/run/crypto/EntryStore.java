package dalvik.run.crypto;

import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.KeyStoreSpi;
import java.security.NoSuchAlgorithmException;
import java.security.UnrecoverableEntryException;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;

/** The questions that every key store answers alike. {@code K} is the form in which it holds a key. */
public abstract class EntryStore<K> extends KeyStoreSpi {
    /** With no key, it is a trusted certificate, alone in its chain. A secret key has an empty chain. */
    public record Entry<K>(String alias, long time, K key, List<Certificate> chain) {
        public Entry(String alias, K key, Certificate... chain) {
            this(alias, System.currentTimeMillis(), key, chain == null ? List.of() : List.of(chain));
        }
    }

    protected abstract Map<String, Entry<K>> entries();

    protected abstract Key recover(Entry<K> entry, char[] password) throws UnrecoverableKeyException;

    /** Null if there is none. */
    protected Entry<K> find(String alias) {
        return entries().get(alias);
    }

    protected void put(Entry<K> entry) throws KeyStoreException {
        entries().put(entry.alias, entry);
    }

    @Override
    public void engineDeleteEntry(String alias) throws KeyStoreException {
        Entry<K> entry = find(alias);
        if (entry != null) {
            entries().remove(entry.alias);
        }
    }

    @Override
    public Key engineGetKey(String alias, char[] password) throws UnrecoverableKeyException {
        Entry<K> entry = find(alias);
        return entry == null || entry.key == null ? null : recover(entry, password);
    }

    /** On Android an entry with no password needs no protection parameter. */
    @Override
    public KeyStore.Entry engineGetEntry(String alias, KeyStore.ProtectionParameter protection)
            throws KeyStoreException, NoSuchAlgorithmException, UnrecoverableEntryException {
        boolean lacksPassword = protection == null && engineIsKeyEntry(alias);
        return super.engineGetEntry(alias, lacksPassword ? new KeyStore.PasswordProtection(null) : protection);
    }

    @Override
    public Certificate[] engineGetCertificateChain(String alias) {
        Entry<K> entry = find(alias);
        return entry == null || entry.key == null || entry.chain.isEmpty() ? null : entry.chain.toArray(new Certificate[0]);
    }

    @Override
    public Certificate engineGetCertificate(String alias) {
        Entry<K> entry = find(alias);
        return entry == null || entry.chain.isEmpty() ? null : entry.chain.get(0);
    }

    @Override
    public Date engineGetCreationDate(String alias) {
        Entry<K> entry = find(alias);
        return entry == null ? null : new Date(entry.time);
    }

    @Override
    public void engineSetCertificateEntry(String alias, Certificate certificate) throws KeyStoreException {
        if (engineIsKeyEntry(alias)) {
            throw new KeyStoreException("key store already has a key entry with alias " + alias);
        }
        put(new Entry<>(alias, null, certificate));
    }

    @Override
    public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain) throws KeyStoreException {
        throw new KeyStoreException("Operation not supported because key encoding is unknown");
    }

    @Override
    public Enumeration<String> engineAliases() {
        return Collections.enumeration(new ArrayList<>(entries().keySet()));
    }

    @Override
    public boolean engineContainsAlias(String alias) {
        return find(alias) != null;
    }

    @Override
    public int engineSize() {
        return entries().size();
    }

    @Override
    public boolean engineIsKeyEntry(String alias) {
        Entry<K> entry = find(alias);
        return entry != null && entry.key != null;
    }

    @Override
    public boolean engineIsCertificateEntry(String alias) {
        Entry<K> entry = find(alias);
        return entry != null && entry.key == null;
    }

    @Override
    public String engineGetCertificateAlias(Certificate certificate) {
        for (Entry<K> entry : entries().values()) {
            if (!entry.chain.isEmpty() && entry.chain.get(0).equals(certificate)) {
                return entry.alias;
            }
        }
        return null;
    }
}
