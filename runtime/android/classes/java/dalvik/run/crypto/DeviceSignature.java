package dalvik.run.crypto;

import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.SignatureSpi;
import java.security.interfaces.ECKey;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;

/** One of the JDK's RSA or ECDSA signatures, by Conscrypt's name. A malformed signature is just a wrong one. */
public class DeviceSignature extends SignatureSpi {
    /** As the key store spells it: {@code SHA-256}, {@code MD5} or {@code NONE}. */
    protected final String digest;
    protected final boolean isRsa;
    protected final boolean isPss;
    private final Signature inner;

    public DeviceSignature(String algorithm) throws NoSuchAlgorithmException {
        digest = algorithm.substring(0, algorithm.indexOf("with")).replace("SHA", "SHA-");
        isRsa = algorithm.contains("withRSA");
        isPss = algorithm.endsWith("/PSS");
        String name = isPss ? "RSASSA-PSS" : algorithm;
        // The JDK makes that one of its RSA cipher.
        inner = Signature.getInstance(name,
                name.equals("NONEwithRSA") ? Jdk.provider("Cipher", "RSA") : Jdk.provider("Signature", name));
        if (isPss) {
            try {
                inner.setParameter(new PSSParameterSpec(digest, "MGF1", new MGF1ParameterSpec(digest),
                        Jdk.digest(digest).getDigestLength(), 1));
            } catch (InvalidAlgorithmParameterException impossible) {
                throw new ProviderException(impossible);
            }
        }
    }

    @Override
    protected void engineInitSign(PrivateKey key) throws InvalidKeyException {
        requireKind(key);
        inner.initSign(key);
    }

    @Override
    protected void engineInitVerify(PublicKey key) throws InvalidKeyException {
        requireKind(key);
        inner.initVerify(key);
    }

    private void requireKind(Key key) throws InvalidKeyException {
        String kind = isRsa ? "RSA" : "EC";
        if (key == null || !key.getAlgorithm().startsWith(kind)) {
            throw new InvalidKeyException("Signature initialized as " + kind + " (not " + kind + ")");
        } else if (key instanceof ECKey point && point.getParams().getOrder().bitLength() < 256) {
            throw Lack.of("signatures on the curve P-224");
        }
    }

    @Override
    protected void engineUpdate(byte input) throws SignatureException {
        inner.update(input);
    }

    @Override
    protected void engineUpdate(byte[] in, int from, int length) throws SignatureException {
        inner.update(in, from, length);
    }

    @Override
    protected byte[] engineSign() throws SignatureException {
        return inner.sign();
    }

    @Override
    protected boolean engineVerify(byte[] signature) {
        try {
            return inner.verify(signature);
        } catch (SignatureException malformed) {
            return false;
        }
    }

    @Override
    protected void engineSetParameter(AlgorithmParameterSpec spec) throws InvalidAlgorithmParameterException {
        if (!isPss) {
            throw new UnsupportedOperationException();
        } else if (!(spec instanceof PSSParameterSpec pss)) {
            throw new InvalidAlgorithmParameterException(
                    "Unsupported parameter: " + spec + ". Only java.security.spec.PSSParameterSpec supported");
        } else if (!pss.getDigestAlgorithm().equalsIgnoreCase(digest)) {
            throw new InvalidAlgorithmParameterException("Changing content digest algorithm not supported");
        }
        inner.setParameter(spec);
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        if (!isPss) {
            throw new UnsupportedOperationException();
        }
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance("PSS");
            parameters.init(inner.getParameters().getParameterSpec(PSSParameterSpec.class));
            return parameters;
        } catch (GeneralSecurityException cause) {
            throw new ProviderException("Failed to create PSS AlgorithmParameters", cause);
        }
    }

    @Override
    @Deprecated
    protected void engineSetParameter(String name, Object value) {
        // Conscrypt has no parameter with a name, and ignores any.
    }

    @Override
    @Deprecated
    protected Object engineGetParameter(String name) {
        return null;
    }
}
