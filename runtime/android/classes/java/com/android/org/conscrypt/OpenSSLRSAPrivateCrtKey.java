package com.android.org.conscrypt;

import java.math.BigInteger;
import java.security.interfaces.RSAPrivateCrtKey;

public final class OpenSSLRSAPrivateCrtKey extends OpenSSLRSAPrivateKey implements RSAPrivateCrtKey {
    private static final long serialVersionUID = 3785291944868707197L;

    private final BigInteger publicExponent;
    private final BigInteger primeP;
    private final BigInteger primeQ;
    private final BigInteger primeExponentP;
    private final BigInteger primeExponentQ;
    private final BigInteger crtCoefficient;

    OpenSSLRSAPrivateCrtKey(BigInteger[] numbers) {
        super(numbers[0], numbers[2]);
        publicExponent = numbers[1];
        primeP = numbers[3];
        primeQ = numbers[4];
        primeExponentP = numbers[5];
        primeExponentQ = numbers[6];
        crtCoefficient = numbers[7];
    }

    @Override
    BigInteger[] numbers() {
        return new BigInteger[] {getModulus(), publicExponent, getPrivateExponent(), primeP, primeQ, primeExponentP,
                primeExponentQ, crtCoefficient};
    }

    @Override
    public BigInteger getPublicExponent() {
        return publicExponent;
    }

    @Override
    public BigInteger getPrimeP() {
        return primeP;
    }

    @Override
    public BigInteger getPrimeQ() {
        return primeQ;
    }

    @Override
    public BigInteger getPrimeExponentP() {
        return primeExponentP;
    }

    @Override
    public BigInteger getPrimeExponentQ() {
        return primeExponentQ;
    }

    @Override
    public BigInteger getCrtCoefficient() {
        return crtCoefficient;
    }

    @Override
    public int hashCode() {
        return super.hashCode() ^ getPublicExponent().hashCode();
    }

    @Override
    public String toString() {
        return "OpenSSLRSAPrivateCrtKey{modulus=" + getModulus().toString(16) + ",publicExponent=" + getPublicExponent()
                .toString(16) + "}";
    }
}
