package com.sun.crypto.provider;

/** AES over many blocks at once, where the processor has instructions for it. */
final class AesBlocks {
    static final int ECB_ENCRYPT = 0, ECB_DECRYPT = 1, CBC_ENCRYPT = 2, CBC_DECRYPT = 3;
    static final int CFB_ENCRYPT = 4, CFB_DECRYPT = 5, OFB = 6, CTR = 7;
    static final int BLOCK = 16;

    /** For fewer bytes, the call costs more than it saves. */
    private static final int FEWEST = 3 * BLOCK;
    /** A collection waits for a call to end. */
    private static final int MOST = 1 << 16;
    private static final boolean HAS_INSTRUCTIONS = hasInstructions();

    /** Transforms all the whole blocks, or none, and returns how many bytes that was. */
    static int transform(int mode, SymmetricCipher cipher, byte[] register, byte[] in, int from, int length, byte[] out, int to) {
        if (length < FEWEST || !HAS_INSTRUCTIONS || !(cipher instanceof AESCrypt)) {
            return 0;
        }
        // The library's own code throws for these.
        if ((from | to) < 0 || length > in.length - from || length > out.length - to) {
            return 0;
        }
        int[] keys = ((AESCrypt_) (Object) cipher).K;
        int whole = length & -BLOCK;
        for (int done = 0, step; done < whole; done += step) {
            step = Math.min(whole - done, MOST);
            transform(mode, keys, register, in, from + done, out, to + done, step);
        }
        return whole;
    }

    private static native boolean hasInstructions();

    private static native void transform(int mode, int[] keys, byte[] register, byte[] in, int from, byte[] out, int to, int length);
}
