package com.android.org.conscrypt;

import dalvik.run.crypto.Der;
import java.io.IOException;
import java.math.BigInteger;
import java.security.Key;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAPrivateCrtKeySpec;
import java.security.spec.RSAPrivateKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Arrays;
import sun.security.util.DerValue;

/** The factory of RSA keys, of any size. */
public final class RsaKeys extends KeyMaker {
    static final String OID = "1.2.840.113549.1.1.1";

    private final boolean isLenient;

    /** Bouncy Castle's is lenient: it takes the bare PKCS #1 that OpenSSL writes, where PKCS #8 is due. */
    public RsaKeys(boolean isLenient) {
        super("RSA", OID);
        this.isLenient = isLenient;
    }

    static byte[] identifier() {
        return Der.sequence(Der.oid(OID), Der.NULL);
    }

    @Override
    PublicKey parsePublic(DerValue[] identifier, byte[] body) throws IOException {
        DerValue[] fields = Der.fields(body, 2);
        return new OpenSSLRSAPublicKey(fields[0].getPositiveBigInteger(), fields[1].getPositiveBigInteger());
    }

    @Override
    PrivateKey parsePrivate(DerValue[] identifier, byte[] body) throws IOException {
        DerValue[] fields = Der.fields(body, 9);
        BigInteger[] numbers = new BigInteger[8];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = fields[1 + i].getPositiveBigInteger();
        }
        return privateKey(numbers);
    }

    private static PrivateKey privateKey(BigInteger... numbers) {
        boolean isComplete = !Arrays.asList(numbers).contains(null) && !Arrays.asList(numbers).contains(BigInteger.ZERO);
        return isComplete ? new OpenSSLRSAPrivateCrtKey(numbers) : new OpenSSLRSAPrivateKey(numbers[0], numbers[2]);
    }

    @Override
    protected PrivateKey engineGeneratePrivate(KeySpec spec) throws InvalidKeySpecException {
        try {
            return super.engineGeneratePrivate(spec);
        } catch (InvalidKeySpecException refusal) {
            if (isLenient && spec instanceof PKCS8EncodedKeySpec encoded) {
                try {
                    return parsePrivate(null, encoded.getEncoded());
                } catch (IOException notThatEither) {
                    refusal.addSuppressed(notThatEither);
                }
            }
            throw refusal;
        }
    }

    @Override
    Key fromNumbers(KeySpec spec) throws InvalidKeySpecException {
        if (spec instanceof RSAPublicKeySpec open) {
            return new OpenSSLRSAPublicKey(present(open.getModulus(), "modulus"),
                    present(open.getPublicExponent(), "publicExponent"));
        } else if (spec instanceof RSAPrivateKeySpec secret) {
            BigInteger modulus = present(secret.getModulus(), "modulus");
            BigInteger exponent = present(secret.getPrivateExponent(), "privateExponent");
            return spec instanceof RSAPrivateCrtKeySpec full
                    ? privateKey(modulus, full.getPublicExponent(), exponent, full.getPrimeP(), full.getPrimeQ(),
                    full.getPrimeExponentP(), full.getPrimeExponentQ(), full.getCrtCoefficient())
                    : new OpenSSLRSAPrivateKey(modulus, exponent);
        }
        return null;
    }

    private static BigInteger present(BigInteger number, String name) throws InvalidKeySpecException {
        if (number == null) {
            throw new InvalidKeySpecException(name + " == null");
        }
        return number;
    }

    @Override
    KeySpec toNumbers(Key key, Class<?> kind) {
        if (key instanceof RSAPublicKey open && kind == RSAPublicKeySpec.class) {
            return new RSAPublicKeySpec(open.getModulus(), open.getPublicExponent());
        } else if (key instanceof RSAPrivateCrtKey full && kind == RSAPrivateCrtKeySpec.class) {
            return new RSAPrivateCrtKeySpec(full.getModulus(), full.getPublicExponent(), full.getPrivateExponent(),
                    full.getPrimeP(), full.getPrimeQ(), full.getPrimeExponentP(), full.getPrimeExponentQ(),
                    full.getCrtCoefficient());
        } else if (key instanceof RSAPrivateKey secret && kind == RSAPrivateKeySpec.class) {
            return new RSAPrivateKeySpec(secret.getModulus(), secret.getPrivateExponent());
        }
        return null;
    }
}
