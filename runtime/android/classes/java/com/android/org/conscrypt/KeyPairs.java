package com.android.org.conscrypt;

import dalvik.run.crypto.Jdk;
import dalvik.run.crypto.Lack;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyPairGeneratorSpi;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;
import sun.security.util.CurveDB;

/** Makes RSA or EC keys with the JDK's generator. As on a device, the app's source of randomness is not used. */
public final class KeyPairs extends KeyPairGeneratorSpi {
    private final boolean isRsa;
    private final KeyPairGenerator inner;

    public KeyPairs(String algorithm) throws NoSuchAlgorithmException {
        isRsa = algorithm.equals("RSA");
        inner = KeyPairGenerator.getInstance(algorithm, Jdk.provider("KeyPairGenerator", algorithm));
        inner.initialize(isRsa ? 2048 : 256);
    }

    @Override
    public void initialize(int size, SecureRandom unused) {
        if (!isRsa && !EcKeys.CURVES.containsValue("P-" + size)) {
            throw new InvalidParameterException("unknown key size " + size);
        }
        if (isRsa ? size < 512 : size == 224) {
            throw Lack.of("the making of " + inner.getAlgorithm() + " keys of " + size + " bits");
        }
        inner.initialize(size);
    }

    @Override
    public void initialize(AlgorithmParameterSpec spec, SecureRandom unused) throws InvalidAlgorithmParameterException {
        if (isRsa && !(spec instanceof RSAKeyGenParameterSpec)) {
            throw new InvalidAlgorithmParameterException("Only RSAKeyGenParameterSpec supported");
        } else if (spec instanceof ECGenParameterSpec named) {
            String curve = EcKeys.curveOf(CurveDB.lookup(named.getName()));
            if (curve == null) {
                throw new InvalidAlgorithmParameterException("unknown curve name: " + named.getName());
            }
            initialize(CurveDB.lookup(curve).getCurve().getField().getFieldSize(), null);
        } else {
            inner.initialize(spec);
        }
    }

    @Override
    public KeyPair generateKeyPair() {
        KeyPair pair = inner.generateKeyPair();
        KeyMaker maker = isRsa ? new RsaKeys(false) : new EcKeys();
        try {
            PublicKey open = (PublicKey) maker.engineTranslateKey(pair.getPublic());
            if (open instanceof OpenSSLECPublicKey point) {
                byte[] encoded = EcKeys.encode(point.curve, point.getW());
                return new KeyPair(open,
                        new OpenSSLECPrivateKey(point.curve, ((ECPrivateKey) pair.getPrivate()).getS(), encoded));
            }
            return new KeyPair(open, (PrivateKey) maker.engineTranslateKey(pair.getPrivate()));
        } catch (InvalidKeyException impossible) {
            throw new ProviderException(impossible);
        }
    }
}
