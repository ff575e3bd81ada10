package com.android.org.conscrypt;

import dalvik.run.crypto.EntryStore;
import dalvik.run.crypto.Jdk;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.NoSuchAlgorithmException;
import java.security.ProviderException;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** {@code AndroidCAStore}: the authorities that the JDK trusts, under aliases of the device's form. It cannot be changed. */
final class SystemCertificates extends EntryStore<Void> {
    private final Map<String, Entry<Void>> entries = new TreeMap<>();

    @Override
    public void engineLoad(InputStream stream, char[] password) throws NoSuchAlgorithmException {
        if (stream != null) {
            throw new UnsupportedOperationException();
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX", Jdk.provider("TrustManagerFactory", "PKIX"));
        try {
            factory.init((KeyStore) null);
        } catch (KeyStoreException cause) {
            throw new ProviderException(cause);
        }
        entries.clear();
        X509Certificate[] trusted = ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers();
        for (Certificate authority : OpenSSLX509CertificateFactory.adopt(List.of(trusted))) {
            byte[] hash = Jdk.digest("MD5").digest(((X509Certificate) authority).getSubjectX500Principal().getEncoded());
            String stem = "system:" + HexFormat.of()
                    .toHexDigits(ByteBuffer.wrap(hash).order(ByteOrder.LITTLE_ENDIAN).getInt()) + ".";
            int index = 0;
            while (entries.containsKey(stem + index)) {
                index++;
            }
            entries.put(stem + index, new Entry<>(stem + index, null, authority));
        }
    }

    @Override
    protected Map<String, Entry<Void>> entries() {
        return entries;
    }

    @Override
    protected Key recover(Entry<Void> entry, char[] password) {
        throw new AssertionError("no entry has a key");
    }

    @Override
    protected void put(Entry<Void> entry) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void engineDeleteEntry(String alias) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void engineStore(OutputStream stream, char[] password) {
        throw new UnsupportedOperationException();
    }
}
