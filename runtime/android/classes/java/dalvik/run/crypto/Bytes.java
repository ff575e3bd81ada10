package dalvik.run.crypto;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;

public final class Bytes {
    private Bytes() {}

    public static byte[] join(byte[]... parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            joined.writeBytes(part);
        }
        return joined.toByteArray();
    }

    /** Changes as much of the target as the mask covers, and returns it. */
    public static byte[] xor(byte[] target, byte[] mask) {
        for (int i = 0; i < Math.min(target.length, mask.length); i++) {
            target[i] ^= mask[i];
        }
        return target;
    }

    /** The low bytes of a number, the most significant first, with zeros before them if it has too few. */
    public static byte[] unsigned(BigInteger number, int length) {
        byte[] signed = number.toByteArray();
        byte[] result = new byte[length];
        int copied = Math.min(length, signed.length);
        System.arraycopy(signed, signed.length - copied, result, length - copied, copied);
        return result;
    }

    /** Sets the low bit of each byte as DES wants it, and returns the same array. */
    public static byte[] withOddParity(byte[] key) {
        for (int i = 0; i < key.length; i++) {
            key[i] ^= ~Integer.bitCount(key[i] & 0xff) & 1;
        }
        return key;
    }
}
