package com.android.org.conscrypt;

import com.android.org.conscrypt.OpenSSLX509CertificateFactory.ParsingException;
import dalvik.run.crypto.Der;
import java.io.IOException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactorySpi;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import sun.security.util.DerValue;

/** What the key factories for RSA and EC share: the envelopes of X.509 and PKCS #8. Bytes after the envelope are ignored. */
abstract class KeyMaker extends KeyFactorySpi {
    private final String algorithm;
    private final String oid;

    KeyMaker(String algorithm, String oid) {
        this.algorithm = algorithm;
        this.oid = oid;
    }

    /** The identifier is the algorithm's, with its parameters. */
    abstract PublicKey parsePublic(DerValue[] identifier, byte[] body) throws IOException;

    abstract PrivateKey parsePrivate(DerValue[] identifier, byte[] body) throws IOException;

    /** Null for a spec that is not of this algorithm. */
    abstract Key fromNumbers(KeySpec spec) throws InvalidKeySpecException;

    /** Null unless the key can be given as that kind of spec. */
    abstract KeySpec toNumbers(Key key, Class<?> kind);

    @Override
    protected final PublicKey engineGeneratePublic(KeySpec spec) throws InvalidKeySpecException {
        if (spec instanceof X509EncodedKeySpec encoded) {
            try {
                DerValue[] fields = Der.fields(encoded.getEncoded(), 2);
                return parsePublic(ownIdentifier(fields[0]), fields[1].getBitString());
            } catch (IOException malformed) {
                throw new InvalidKeySpecException(new ParsingException("Error parsing public key"));
            }
        } else if (fromNumbers(spec) instanceof PublicKey key) {
            return key;
        }
        throw wrongSpec(spec, algorithm + "PublicKeySpec or X509EncodedKeySpec");
    }

    @Override
    protected PrivateKey engineGeneratePrivate(KeySpec spec) throws InvalidKeySpecException {
        if (spec instanceof PKCS8EncodedKeySpec encoded) {
            try {
                DerValue[] fields = Der.fields(encoded.getEncoded(), 3);
                return parsePrivate(ownIdentifier(fields[1]), fields[2].getOctetString());
            } catch (IOException malformed) {
                throw new InvalidKeySpecException(new ParsingException("Error parsing private key"));
            }
        } else if (fromNumbers(spec) instanceof PrivateKey key) {
            return key;
        }
        // The device's message for RSA does say "public".
        throw wrongSpec(spec, (algorithm.equals("RSA") ? "RSAPublicKeySpec" : "ECPrivateKeySpec") + " or PKCS8EncodedKeySpec");
    }

    private DerValue[] ownIdentifier(DerValue value) throws IOException, InvalidKeySpecException {
        DerValue[] identifier = Der.fields(value, 1);
        if (!identifier[0].getOID().toString().equals(oid)) {
            throw new InvalidKeySpecException("Unexpected key type");
        }
        return identifier;
    }

    private static InvalidKeySpecException wrongSpec(KeySpec spec, String wanted) {
        return new InvalidKeySpecException(
                spec == null ? "keySpec == null" : "Must use " + wanted + "; was " + spec.getClass().getName());
    }

    @Override
    protected final <T extends KeySpec> T engineGetKeySpec(Key key, Class<T> kind) throws InvalidKeySpecException {
        if (key == null || kind == null) {
            throw new InvalidKeySpecException(key == null ? "key == null" : "keySpec == null");
        } else if (!algorithm.equals(key.getAlgorithm())) {
            throw new InvalidKeySpecException("Key must be " + (algorithm.equals("RSA") ? "a RSA" : "an EC") + " key");
        }
        KeySpec spec = toNumbers(key, kind);
        if (kind == X509EncodedKeySpec.class && "X.509".equals(key.getFormat())) {
            spec = new X509EncodedKeySpec(key.getEncoded());
        } else if (kind == PKCS8EncodedKeySpec.class && "PKCS#8".equals(key.getFormat())) {
            spec = new PKCS8EncodedKeySpec(key.getEncoded());
        }
        if (spec == null) {
            throw new InvalidKeySpecException(
                    "Unsupported key type and key spec combination; key=" + key.getClass()
                            .getName() + ", keySpec=" + kind.getName());
        }
        return kind.cast(spec);
    }

    @Override
    protected final Key engineTranslateKey(Key key) throws InvalidKeyException {
        try {
            if (key instanceof PublicKey && "X.509".equals(key.getFormat())) {
                return engineGeneratePublic(new X509EncodedKeySpec(key.getEncoded()));
            } else if (key instanceof PrivateKey && "PKCS#8".equals(key.getFormat())) {
                return engineGeneratePrivate(new PKCS8EncodedKeySpec(key.getEncoded()));
            }
        } catch (InvalidKeySpecException cause) {
            throw new InvalidKeyException(cause);
        }
        throw new InvalidKeyException(
                key == null ? "key == null"
                        : "Key must be an " + algorithm + " public or private key; was " + key.getClass().getName());
    }
}
