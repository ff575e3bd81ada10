package dalvik.run.crypto;

import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.MacSpi;
import javax.crypto.spec.SecretKeySpec;

/** AES-CMAC, as in RFC 4493. */
public final class AesCmac extends MacSpi {
    private static final int BLOCK = 16;

    private Cipher aes;

    /** The chain so far, with the bytes of the current block added in. */
    private byte[] state = new byte[BLOCK];
    private int filled;

    @Override
    protected int engineGetMacLength() {
        return BLOCK;
    }

    @Override
    protected void engineInit(Key key, AlgorithmParameterSpec unused) throws InvalidKeyException {
        try {
            aes = Cipher.getInstance("AES/ECB/NoPadding");
            aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key.getEncoded(), "AES"));
        } catch (GeneralSecurityException cause) {
            throw new InvalidKeyException(cause);
        }
        engineReset();
    }

    @Override
    protected void engineUpdate(byte input) {
        // A full block waits for the next byte, since the last block is treated differently.
        if (filled == BLOCK) {
            state = aes.update(state);
            filled = 0;
        }
        state[filled++] ^= input;
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) {
        for (int i = 0; i < length; i++) {
            engineUpdate(input[offset + i]);
        }
    }

    @Override
    protected byte[] engineDoFinal() {
        byte[] subkey = doubled(aes.update(new byte[BLOCK]));
        if (filled < BLOCK) {
            state[filled] ^= (byte) 0x80;
            subkey = doubled(subkey);
        }
        for (int i = 0; i < BLOCK; i++) {
            state[i] ^= subkey[i];
        }
        byte[] tag = aes.update(state);
        engineReset();
        return tag;
    }

    @Override
    protected void engineReset() {
        Arrays.fill(state, (byte) 0);
        filled = 0;
    }

    /** Multiplies by x in the field of 128-bit blocks. */
    private static byte[] doubled(byte[] block) {
        byte[] result = new byte[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            int carried = i + 1 < BLOCK ? (block[i + 1] & 0xff) >> 7 : block[0] >> 7 & 0x87;
            result[i] = (byte) (block[i] << 1 ^ carried);
        }
        return result;
    }
}
