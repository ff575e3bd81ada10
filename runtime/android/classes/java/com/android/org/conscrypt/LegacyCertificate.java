package com.android.org.conscrypt;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Principal;
import java.security.PublicKey;
import java.security.SignatureException;
import java.security.cert.CertificateFactory;
import java.util.Date;
import javax.security.cert.CertificateEncodingException;
import javax.security.cert.CertificateException;
import javax.security.cert.CertificateExpiredException;
import javax.security.cert.CertificateNotYetValidException;
import javax.security.cert.X509Certificate;

/** What {@code javax.security.cert} makes. The JDK no longer has one, and apps still read their own signature with it. */
@SuppressWarnings("removal")
public final class LegacyCertificate extends X509Certificate {
    private final java.security.cert.X509Certificate modern;

    public LegacyCertificate(byte[] encoded) throws CertificateException {
        this(new ByteArrayInputStream(encoded));
    }

    public LegacyCertificate(InputStream stream) throws CertificateException {
        try {
            modern = (java.security.cert.X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(stream);
        } catch (java.security.cert.CertificateException cause) {
            throw new CertificateException(cause.getMessage());
        }
    }

    @Override
    public byte[] getEncoded() throws CertificateEncodingException {
        try {
            return modern.getEncoded();
        } catch (java.security.cert.CertificateEncodingException cause) {
            throw new CertificateEncodingException(cause.getMessage());
        }
    }

    @Override
    public void verify(PublicKey key) throws CertificateException, NoSuchAlgorithmException, InvalidKeyException,
            NoSuchProviderException, SignatureException {
        verify(key, null);
    }

    @Override
    public void verify(PublicKey key, String provider) throws CertificateException, NoSuchAlgorithmException, InvalidKeyException,
            NoSuchProviderException, SignatureException {
        try {
            modern.verify(key, provider);
        } catch (java.security.cert.CertificateException cause) {
            throw new CertificateException(cause.getMessage());
        }
    }

    @Override
    public void checkValidity() throws CertificateExpiredException, CertificateNotYetValidException {
        checkValidity(new Date());
    }

    @Override
    public void checkValidity(Date date) throws CertificateExpiredException, CertificateNotYetValidException {
        try {
            modern.checkValidity(date);
        } catch (java.security.cert.CertificateExpiredException cause) {
            throw new CertificateExpiredException(cause.getMessage());
        } catch (java.security.cert.CertificateNotYetValidException cause) {
            throw new CertificateNotYetValidException(cause.getMessage());
        }
    }

    /** This API counts from 0. */
    @Override
    public int getVersion() {
        return modern.getVersion() - 1;
    }

    @Override
    public PublicKey getPublicKey() {
        return modern.getPublicKey();
    }

    @Override
    public BigInteger getSerialNumber() {
        return modern.getSerialNumber();
    }

    @Override
    public Principal getIssuerDN() {
        return modern.getIssuerDN();
    }

    @Override
    public Principal getSubjectDN() {
        return modern.getSubjectDN();
    }

    @Override
    public Date getNotBefore() {
        return modern.getNotBefore();
    }

    @Override
    public Date getNotAfter() {
        return modern.getNotAfter();
    }

    @Override
    public String getSigAlgName() {
        return modern.getSigAlgName();
    }

    @Override
    public String getSigAlgOID() {
        return modern.getSigAlgOID();
    }

    @Override
    public byte[] getSigAlgParams() {
        return modern.getSigAlgParams();
    }

    @Override
    public String toString() {
        return modern.toString();
    }
}
