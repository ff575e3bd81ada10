package dalvik.run.crypto;

import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Mac;
import javax.crypto.MacSpi;

/** The JDK's HMAC, for a key that does not simply hold its bytes. */
public abstract class Hmac extends MacSpi {
    protected final String digest;
    private Mac hmac;

    protected Hmac(String digest) {
        this.digest = digest;
        hmac = Jdk.hmac(digest, new byte[0]);
    }

    protected abstract byte[] secretOf(Key key, AlgorithmParameterSpec parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException;

    @Override
    protected void engineInit(Key key, AlgorithmParameterSpec parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        hmac = Jdk.hmac(digest, secretOf(key, parameters));
    }

    @Override
    protected int engineGetMacLength() {
        return hmac.getMacLength();
    }

    @Override
    protected void engineUpdate(byte input) {
        hmac.update(input);
    }

    @Override
    protected void engineUpdate(byte[] in, int from, int length) {
        hmac.update(in, from, length);
    }

    @Override
    protected byte[] engineDoFinal() {
        return hmac.doFinal();
    }

    @Override
    protected void engineReset() {
        hmac.reset();
    }
}
