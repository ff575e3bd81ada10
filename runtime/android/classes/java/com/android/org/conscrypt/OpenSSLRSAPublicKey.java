package com.android.org.conscrypt;

import dalvik.run.crypto.Der;
import java.math.BigInteger;
import java.security.interfaces.RSAPublicKey;

/** Its serial form is the device's, as are those of the private keys: apps ship keys that way. */
public final class OpenSSLRSAPublicKey implements RSAPublicKey {
    private static final long serialVersionUID = 123125005824688292L;

    private final BigInteger modulus;
    private final BigInteger publicExponent;

    OpenSSLRSAPublicKey(BigInteger modulus, BigInteger publicExponent) {
        this.modulus = modulus;
        this.publicExponent = publicExponent;
    }

    @Override
    public BigInteger getModulus() {
        return modulus;
    }

    @Override
    public BigInteger getPublicExponent() {
        return publicExponent;
    }

    @Override
    public String getAlgorithm() {
        return "RSA";
    }

    @Override
    public String getFormat() {
        return "X.509";
    }

    @Override
    public byte[] getEncoded() {
        return Der.sequence(RsaKeys.identifier(), Der.bits(Der.sequence(Der.integer(modulus), Der.integer(publicExponent))));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RSAPublicKey key && modulus.equals(key.getModulus())
                && publicExponent.equals(key.getPublicExponent());
    }

    @Override
    public int hashCode() {
        return modulus.hashCode() ^ publicExponent.hashCode();
    }

    @Override
    public String toString() {
        return "OpenSSLRSAPublicKey{modulus=" + modulus.toString(16) + ",publicExponent=" + publicExponent.toString(16) + "}";
    }
}
