package com.android.org.conscrypt;

import dalvik.run.crypto.Der;
import java.math.BigInteger;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.util.Arrays;
import sun.security.util.CurveDB;

public final class OpenSSLECPublicKey implements ECPublicKey {
    private static final long serialVersionUID = 1;

    final String curve;
    private final BigInteger x;
    private final BigInteger y;

    OpenSSLECPublicKey(String curve, ECPoint point) {
        this.curve = curve;
        x = point.getAffineX();
        y = point.getAffineY();
    }

    @Override
    public ECPoint getW() {
        return new ECPoint(x, y);
    }

    @Override
    public ECParameterSpec getParams() {
        return CurveDB.lookup(curve);
    }

    @Override
    public String getAlgorithm() {
        return "EC";
    }

    @Override
    public String getFormat() {
        return "X.509";
    }

    @Override
    public byte[] getEncoded() {
        return Der.sequence(EcKeys.identifier(curve), Der.bits(EcKeys.encode(curve, getW())));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ECPublicKey key && getW().equals(key.getW())
                && getParams().getCurve().equals(key.getParams().getCurve());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(getEncoded());
    }

    @Override
    public String toString() {
        return BoringText.of(this, 0);
    }
}
