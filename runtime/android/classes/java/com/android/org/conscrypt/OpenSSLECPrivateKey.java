package com.android.org.conscrypt;

import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Der;
import java.math.BigInteger;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.ECParameterSpec;
import java.util.Arrays;
import sun.security.util.CurveDB;

public final class OpenSSLECPrivateKey implements ECPrivateKey {
    private static final long serialVersionUID = 1;

    private final String curve;
    private final BigInteger secret;
    /** The public point, encoded. The key's own encoding has it if it is known. */
    private final byte[] point;

    OpenSSLECPrivateKey(String curve, BigInteger secret, byte[] point) {
        this.curve = curve;
        this.secret = secret;
        this.point = point;
    }

    @Override
    public BigInteger getS() {
        return secret;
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
        return "PKCS#8";
    }

    @Override
    public byte[] getEncoded() {
        byte[] number = Der.octets(Bytes.unsigned(secret, EcKeys.byteLength(curve)));
        byte[] body = Der.sequence(Der.integer(1), number, point == null ? new byte[0] : Der.explicit(1, Der.bits(point)));
        return Der.sequence(Der.integer(0), EcKeys.identifier(curve), Der.octets(body));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ECPrivateKey key && secret.equals(key.getS())
                && getParams().getCurve().equals(key.getParams().getCurve());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(getEncoded());
    }

    @Override
    public String toString() {
        return "OpenSSLECPrivateKey{params={ECDSA-Parameters: (" + EcKeys.CURVES.get(curve) + ")\n}}";
    }
}
