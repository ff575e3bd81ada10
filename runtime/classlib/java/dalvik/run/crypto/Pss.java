package dalvik.run.crypto;

import java.security.InvalidAlgorithmParameterException;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import sun.security.rsa.RSAPSSSignature;

/** RSA-PSS with the parameters that Android's names imply: one digest throughout, and a salt of its length. */
final class Pss extends RSAPSSSignature {
    Pss(String digest, int saltLength) {
        try {
            engineSetParameter(new PSSParameterSpec(digest, "MGF1", new MGF1ParameterSpec(digest), saltLength, PSSParameterSpec.TRAILER_FIELD_BC));
        } catch (InvalidAlgorithmParameterException impossible) {
            throw new InternalError(impossible);
        }
    }
}
