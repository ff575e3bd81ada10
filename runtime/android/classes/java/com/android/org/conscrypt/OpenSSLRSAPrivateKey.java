package com.android.org.conscrypt;

import dalvik.run.crypto.Der;
import java.math.BigInteger;
import java.security.interfaces.RSAPrivateKey;
import java.util.Arrays;

public class OpenSSLRSAPrivateKey implements RSAPrivateKey {
    private static final long serialVersionUID = 4872170254439578735L;

    private final BigInteger modulus;
    private final BigInteger privateExponent;

    OpenSSLRSAPrivateKey(BigInteger modulus, BigInteger privateExponent) {
        this.modulus = modulus;
        this.privateExponent = privateExponent;
    }

    /** The eight of PKCS #1, in its order. Those that are not known are zero. */
    BigInteger[] numbers() {
        BigInteger zero = BigInteger.ZERO;
        return new BigInteger[] {modulus, zero, privateExponent, zero, zero, zero, zero, zero};
    }

    @Override
    public final BigInteger getModulus() {
        return modulus;
    }

    @Override
    public final BigInteger getPrivateExponent() {
        return privateExponent;
    }

    @Override
    public final String getAlgorithm() {
        return "RSA";
    }

    @Override
    public final String getFormat() {
        return "PKCS#8";
    }

    @Override
    public final byte[] getEncoded() {
        BigInteger[] numbers = numbers();
        byte[][] fields = new byte[1 + numbers.length][];
        Arrays.setAll(fields, i -> Der.integer(i == 0 ? BigInteger.ZERO : numbers[i - 1]));
        return Der.sequence(Der.integer(0), RsaKeys.identifier(), Der.octets(Der.sequence(fields)));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RSAPrivateKey key && getModulus().equals(key.getModulus())
                && getPrivateExponent().equals(key.getPrivateExponent());
    }

    @Override
    public int hashCode() {
        return (3 + getModulus().hashCode()) * 7 + getPrivateExponent().hashCode();
    }

    /** The device's text lacks its closing brace too. */
    @Override
    public String toString() {
        return "OpenSSLRSAPrivateKey{modulus=" + getModulus().toString(16);
    }
}
