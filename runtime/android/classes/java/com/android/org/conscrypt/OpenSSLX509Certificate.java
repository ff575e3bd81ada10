package com.android.org.conscrypt;

import java.io.IOException;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Principal;
import java.security.Provider;
import java.security.PublicKey;
import java.security.Security;
import java.security.SignatureException;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Set;
import javax.security.auth.x500.X500Principal;

/** The JDK's parse of a certificate, with the device's keys, names and text. */
public final class OpenSSLX509Certificate extends X509Certificate {
    private static final long serialVersionUID = 1;

    private final X509Certificate parsed;

    OpenSSLX509Certificate(X509Certificate parsed) {
        this.parsed = parsed;
    }

    @Override
    public PublicKey getPublicKey() {
        PublicKey key = parsed.getPublicKey();
        try {
            return (PublicKey) (key.getAlgorithm().equals("EC") ? new EcKeys() : new RsaKeys(false)).engineTranslateKey(key);
        } catch (InvalidKeyException ofAnotherKind) {
            return key;
        }
    }

    /** Its {@code getName} has no space after a comma, unlike that of the JDK's. */
    @Override
    public Principal getIssuerDN() {
        return getIssuerX500Principal();
    }

    @Override
    public Principal getSubjectDN() {
        return getSubjectX500Principal();
    }

    @Override
    public void checkValidity() throws CertificateExpiredException, CertificateNotYetValidException {
        checkValidity(new Date());
    }

    @Override
    public void checkValidity(Date date) throws CertificateExpiredException, CertificateNotYetValidException {
        if (getNotBefore().after(date)) {
            throw new CertificateNotYetValidException(
                    "Certificate not valid until " + getNotBefore() + " (compared to " + date + ")");
        } else if (getNotAfter().before(date)) {
            throw new CertificateExpiredException("Certificate expired at " + getNotAfter() + " (compared to " + date + ")");
        }
    }

    @Override
    public String toString() {
        try {
            return CertificateText.of(this);
        } catch (IOException | CertificateException malformed) {
            throw new IllegalStateException("cannot print the certificate of " + getSubjectX500Principal(), malformed);
        }
    }

    @Override
    public void verify(PublicKey key)
            throws CertificateException, NoSuchAlgorithmException, InvalidKeyException, NoSuchProviderException,
            SignatureException {
        parsed.verify(key);
    }

    @Override
    public void verify(PublicKey key, String provider)
            throws CertificateException, NoSuchAlgorithmException, InvalidKeyException, NoSuchProviderException,
            SignatureException {
        // The JDK's certificate would look the name up among the JDK's providers.
        Provider named = provider == null ? null : Security.getProvider(provider);
        if (provider != null && named == null) {
            throw new NoSuchProviderException("no such provider: " + provider);
        }
        parsed.verify(key, named);
    }

    @Override
    public void verify(PublicKey key, Provider provider)
            throws CertificateException, NoSuchAlgorithmException, InvalidKeyException, SignatureException {
        parsed.verify(key, provider);
    }

    @Override
    public byte[] getEncoded() throws CertificateEncodingException {
        return parsed.getEncoded();
    }

    @Override
    public byte[] getTBSCertificate() throws CertificateEncodingException {
        return parsed.getTBSCertificate();
    }

    @Override
    public int getVersion() {
        return parsed.getVersion();
    }

    @Override
    public BigInteger getSerialNumber() {
        return parsed.getSerialNumber();
    }

    @Override
    public X500Principal getIssuerX500Principal() {
        return parsed.getIssuerX500Principal();
    }

    @Override
    public X500Principal getSubjectX500Principal() {
        return parsed.getSubjectX500Principal();
    }

    @Override
    public Date getNotBefore() {
        return parsed.getNotBefore();
    }

    @Override
    public Date getNotAfter() {
        return parsed.getNotAfter();
    }

    @Override
    public byte[] getSignature() {
        return parsed.getSignature();
    }

    @Override
    public String getSigAlgName() {
        return parsed.getSigAlgName();
    }

    @Override
    public String getSigAlgOID() {
        return parsed.getSigAlgOID();
    }

    @Override
    public byte[] getSigAlgParams() {
        return parsed.getSigAlgParams();
    }

    @Override
    public boolean[] getIssuerUniqueID() {
        return parsed.getIssuerUniqueID();
    }

    @Override
    public boolean[] getSubjectUniqueID() {
        return parsed.getSubjectUniqueID();
    }

    @Override
    public boolean[] getKeyUsage() {
        return parsed.getKeyUsage();
    }

    @Override
    public List<String> getExtendedKeyUsage() throws CertificateParsingException {
        return parsed.getExtendedKeyUsage();
    }

    @Override
    public int getBasicConstraints() {
        return parsed.getBasicConstraints();
    }

    @Override
    public Collection<List<?>> getSubjectAlternativeNames() throws CertificateParsingException {
        return parsed.getSubjectAlternativeNames();
    }

    @Override
    public Collection<List<?>> getIssuerAlternativeNames() throws CertificateParsingException {
        return parsed.getIssuerAlternativeNames();
    }

    @Override
    public boolean hasUnsupportedCriticalExtension() {
        return parsed.hasUnsupportedCriticalExtension();
    }

    @Override
    public Set<String> getCriticalExtensionOIDs() {
        return parsed.getCriticalExtensionOIDs();
    }

    @Override
    public Set<String> getNonCriticalExtensionOIDs() {
        return parsed.getNonCriticalExtensionOIDs();
    }

    @Override
    public byte[] getExtensionValue(String oid) {
        return parsed.getExtensionValue(oid);
    }
}
