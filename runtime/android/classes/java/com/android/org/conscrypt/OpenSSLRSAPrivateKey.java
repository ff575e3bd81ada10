package com.android.org.conscrypt;

import dalvik.run.crypto.Der;
import java.math.BigInteger;
import java.security.interfaces.RSAPrivateKey;
import java.util.Arrays;

public class OpenSSLRSAPrivateKey implements RSAPrivateKey {
    private static final long serialVersionUID = 1;

    /** The eight of PKCS #1, in its order. Those that are not known are zero. */
    final BigInteger[] numbers;

    OpenSSLRSAPrivateKey(BigInteger... numbers) {
        this.numbers = numbers;
    }

    @Override
    public final BigInteger getModulus() {
        return numbers[0];
    }

    @Override
    public final BigInteger getPrivateExponent() {
        return numbers[2];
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
        byte[][] fields = new byte[1 + numbers.length][];
        Arrays.setAll(fields, i -> Der.integer(i == 0 ? BigInteger.ZERO : numbers[i - 1]));
        return Der.sequence(Der.integer(0), RsaKeys.identifier(), Der.octets(Der.sequence(fields)));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RSAPrivateKey key && getModulus().equals(key.getModulus()) && getPrivateExponent().equals(key.getPrivateExponent());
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
