package com.android.org.conscrypt;

import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Der;
import dalvik.run.crypto.Lack;
import java.io.IOException;
import java.math.BigInteger;
import java.security.Key;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECFieldFp;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.util.Map;
import sun.security.util.CurveDB;
import sun.security.util.DerValue;
import sun.security.util.NamedCurve;

/** The factory of EC keys. A curve is held by its object identifier. */
final class EcKeys extends KeyMaker {
    static final String OID = "1.2.840.10045.2.1";
    /** BoringSSL's curves, with NIST's names for them. */
    static final Map<String, String> CURVES =
            Map.of("1.3.132.0.33", "P-224", "1.2.840.10045.3.1.7", "P-256", "1.3.132.0.34", "P-384", "1.3.132.0.35", "P-521");

    private static final int UNCOMPRESSED = 4;

    EcKeys() {
        super("EC", OID);
    }

    static byte[] identifier(String curve) {
        return Der.sequence(Der.oid(OID), Der.oid(curve));
    }

    static int byteLength(String curve) {
        return (CurveDB.lookup(curve).getCurve().getField().getFieldSize() + 7) / 8;
    }

    static byte[] encode(String curve, ECPoint point) {
        int length = byteLength(curve);
        return Bytes.join(new byte[] {UNCOMPRESSED}, Bytes.unsigned(point.getAffineX(), length),
                Bytes.unsigned(point.getAffineY(), length));
    }

    /** Null unless BoringSSL has that curve. */
    static String curveOf(NamedCurve curve) {
        return curve != null && CURVES.containsKey(curve.getObjectId()) ? curve.getObjectId() : null;
    }

    private static String curveOf(DerValue[] identifier) throws IOException {
        String curve = identifier.length < 2 ? "" : identifier[1].getOID().toString();
        if (!CURVES.containsKey(curve)) {
            throw new IOException("unknown curve");
        }
        return curve;
    }

    private static String curveOf(ECParameterSpec parameters) throws InvalidKeySpecException {
        String curve = curveOf(CurveDB.lookup(parameters));
        if (curve == null) {
            throw Lack.of("EC keys on a curve that is not one of NIST's four");
        }
        return curve;
    }

    private static BigInteger prime(String curve) {
        return ((ECFieldFp) CurveDB.lookup(curve).getCurve().getField()).getP();
    }

    private static BigInteger squareOfY(String curve, BigInteger x) {
        ECParameterSpec parameters = CurveDB.lookup(curve);
        return x.pow(3).add(parameters.getCurve().getA().multiply(x)).add(parameters.getCurve().getB()).mod(prime(curve));
    }

    private static boolean isOn(String curve, ECPoint point) {
        return point.getAffineY().pow(2).mod(prime(curve)).equals(squareOfY(curve, point.getAffineX()));
    }

    private static ECPoint decode(String curve, byte[] encoded) throws IOException {
        int length = byteLength(curve);
        boolean isCompressed = encoded.length == 1 + length && (encoded[0] | 1) == 3;
        if (!isCompressed && (encoded.length != 1 + 2 * length || encoded[0] != UNCOMPRESSED)) {
            throw new IOException("malformed point");
        }
        BigInteger x = new BigInteger(1, encoded, 1, length);
        BigInteger y;
        if (isCompressed) {
            // This is the root where the prime leaves 3 modulo 4, as all do but that of P-224.
            BigInteger root = squareOfY(curve, x).modPow(prime(curve).add(BigInteger.ONE).shiftRight(2), prime(curve));
            y = root.testBit(0) == (encoded[0] == 3) ? root : prime(curve).subtract(root);
        } else {
            y = new BigInteger(1, encoded, 1 + length, length);
        }
        ECPoint point = new ECPoint(x, y);
        if (!isOn(curve, point)) {
            throw new IOException("the point is not on the curve");
        }
        return point;
    }

    @Override
    PublicKey parsePublic(DerValue[] identifier, byte[] body) throws IOException {
        String curve = curveOf(identifier);
        return new OpenSSLECPublicKey(curve, decode(curve, body));
    }

    @Override
    PrivateKey parsePrivate(DerValue[] identifier, byte[] body) throws IOException {
        DerValue[] fields = Der.fields(body, 2);
        DerValue last = fields[fields.length - 1];
        byte[] point = last.isContextSpecific((byte) 1) ? Der.fields(last, 1)[0].getBitString() : null;
        return new OpenSSLECPrivateKey(curveOf(identifier), new BigInteger(1, fields[1].getOctetString()), point);
    }

    @Override
    Key fromNumbers(KeySpec spec) throws InvalidKeySpecException {
        if (spec instanceof ECPublicKeySpec open) {
            String curve = curveOf(open.getParams());
            if (!isOn(curve, open.getW())) {
                throw new InvalidKeySpecException("the point is not on the curve");
            }
            return new OpenSSLECPublicKey(curve, open.getW());
        }
        return spec instanceof ECPrivateKeySpec secret
                ? new OpenSSLECPrivateKey(curveOf(secret.getParams()), secret.getS(), null) : null;
    }

    @Override
    KeySpec toNumbers(Key key, Class<?> kind) {
        if (key instanceof ECPublicKey open && kind == ECPublicKeySpec.class) {
            return new ECPublicKeySpec(open.getW(), open.getParams());
        }
        return key instanceof ECPrivateKey secret && kind == ECPrivateKeySpec.class
                ? new ECPrivateKeySpec(secret.getS(), secret.getParams()) : null;
    }
}
