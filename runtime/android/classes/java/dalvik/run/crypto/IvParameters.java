package dalvik.run.crypto;

import java.io.IOException;
import java.security.AlgorithmParametersSpi;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.InvalidParameterSpecException;
import javax.crypto.spec.IvParameterSpec;
import sun.security.util.DerValue;

/** Parameters that are just an initialization vector, of any length. */
public final class IvParameters extends AlgorithmParametersSpi {
    private final boolean isOfConscrypt;
    private byte[] iv;

    public IvParameters(boolean isOfConscrypt) {
        this.isOfConscrypt = isOfConscrypt;
    }

    @Override
    protected void engineInit(AlgorithmParameterSpec spec) throws InvalidParameterSpecException {
        if (!(spec instanceof IvParameterSpec given)) {
            throw new InvalidParameterSpecException("Only IvParameterSpec is supported");
        }
        iv = given.getIV();
    }

    /** Bouncy Castle also takes the bare bytes. */
    @Override
    protected void engineInit(byte[] encoded) throws IOException {
        boolean looksEncoded = encoded.length % 8 != 0 && encoded[0] == DerValue.tag_OctetString;
        engineInit(encoded, isOfConscrypt || looksEncoded ? null : "RAW");
    }

    @Override
    protected void engineInit(byte[] encoded, String format) throws IOException {
        iv = isRaw(format) ? encoded.clone() : new DerValue(encoded).getOctetString();
    }

    @Override
    protected <T extends AlgorithmParameterSpec> T engineGetParameterSpec(Class<T> kind) throws InvalidParameterSpecException {
        if (!kind.isAssignableFrom(IvParameterSpec.class)) {
            throw new InvalidParameterSpecException("Incompatible AlgorithmParametersSpec class: " + kind);
        }
        return kind.cast(new IvParameterSpec(iv));
    }

    @Override
    protected byte[] engineGetEncoded() {
        return Der.octets(iv);
    }

    @Override
    protected byte[] engineGetEncoded(String format) throws IOException {
        return isRaw(format) ? iv.clone() : engineGetEncoded();
    }

    private static boolean isRaw(String format) throws IOException {
        if (format != null && !format.equals("ASN.1") && !format.equals("RAW")) {
            throw new IOException("Unsupported format: " + format);
        }
        return "RAW".equals(format);
    }

    @Override
    protected String engineToString() {
        return isOfConscrypt ? "Conscrypt IV AlgorithmParameters" : "IV Parameters";
    }
}
