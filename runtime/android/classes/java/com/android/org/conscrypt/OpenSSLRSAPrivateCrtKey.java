package com.android.org.conscrypt;

import java.math.BigInteger;
import java.security.interfaces.RSAPrivateCrtKey;

public final class OpenSSLRSAPrivateCrtKey extends OpenSSLRSAPrivateKey implements RSAPrivateCrtKey {
    private static final long serialVersionUID = 1;

    OpenSSLRSAPrivateCrtKey(BigInteger... numbers) {
        super(numbers);
    }

    @Override
    public BigInteger getPublicExponent() {
        return numbers[1];
    }

    @Override
    public BigInteger getPrimeP() {
        return numbers[3];
    }

    @Override
    public BigInteger getPrimeQ() {
        return numbers[4];
    }

    @Override
    public BigInteger getPrimeExponentP() {
        return numbers[5];
    }

    @Override
    public BigInteger getPrimeExponentQ() {
        return numbers[6];
    }

    @Override
    public BigInteger getCrtCoefficient() {
        return numbers[7];
    }

    @Override
    public int hashCode() {
        return super.hashCode() ^ getPublicExponent().hashCode();
    }

    @Override
    public String toString() {
        return "OpenSSLRSAPrivateCrtKey{modulus=" + getModulus().toString(16) + ",publicExponent=" + getPublicExponent().toString(16) + "}";
    }
}
