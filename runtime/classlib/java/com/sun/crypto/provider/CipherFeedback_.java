package com.sun.crypto.provider;

abstract class CipherFeedback_ {
    private byte[] register;
    private int numBytes;

    int encrypt(byte[] in, int from, int length, byte[] out, int to) {
        SymmetricCipher cipher = ((FeedbackCipher) (Object) this).embeddedCipher;
        int done = numBytes != AesBlocks.BLOCK ? 0
                : AesBlocks.transform(AesBlocks.CFB_ENCRYPT, cipher, register, in, from, length, out, to);
        return done + original$encrypt(in, from + done, length - done, out, to + done);
    }

    int decrypt(byte[] in, int from, int length, byte[] out, int to) {
        SymmetricCipher cipher = ((FeedbackCipher) (Object) this).embeddedCipher;
        int done = numBytes != AesBlocks.BLOCK ? 0
                : AesBlocks.transform(AesBlocks.CFB_DECRYPT, cipher, register, in, from, length, out, to);
        return done + original$decrypt(in, from + done, length - done, out, to + done);
    }

    private native int original$encrypt(byte[] in, int from, int length, byte[] out, int to);

    private native int original$decrypt(byte[] in, int from, int length, byte[] out, int to);
}
