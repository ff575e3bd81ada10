package com.android.org.conscrypt;

import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Jdk;
import java.security.GeneralSecurityException;
import java.security.ProviderException;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The key stream of ChaCha20, from block 0. */
final class ChaCha20 implements Blocks {
    static final int NONCE = 12;

    private final byte[] key;
    private final byte[] nonce;
    private Cipher stream;

    ChaCha20(byte[] key, byte[] nonce) {
        this.key = key;
        this.nonce = nonce;
    }

    /** The JDK's cipher never takes the same key and nonce twice, so each message has a new one. */
    static Cipher ofJdk(String name, int mode, byte[] key, AlgorithmParameterSpec parameters) {
        try {
            Cipher cipher = Cipher.getInstance(name, Jdk.provider("Cipher", name));
            cipher.init(mode, new SecretKeySpec(key, "ChaCha20"), parameters);
            return cipher;
        } catch (GeneralSecurityException cause) {
            throw new ProviderException(cause);
        }
    }

    @Override
    public void process(byte[] in, int from, int length, byte[] out, int to) {
        if (stream == null) {
            stream = ofJdk("ChaCha20", Cipher.ENCRYPT_MODE, key, new ChaCha20ParameterSpec(nonce, 0));
        }
        System.arraycopy(stream.update(in, from, length), 0, out, to, length);
    }

    @Override
    public void reset() {
        stream = null;
    }
}
