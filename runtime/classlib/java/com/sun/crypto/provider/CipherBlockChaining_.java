package com.sun.crypto.provider;

abstract class CipherBlockChaining_ {
    private byte[] r;

    private int implEncrypt(byte[] in, int from, int length, byte[] out, int to) {
        SymmetricCipher cipher = ((FeedbackCipher) (Object) this).embeddedCipher;
        int done = AesBlocks.transform(AesBlocks.CBC_ENCRYPT, cipher, r, in, from, length, out, to);
        return done + original$implEncrypt(in, from + done, length - done, out, to + done);
    }

    private int implDecrypt(byte[] in, int from, int length, byte[] out, int to) {
        SymmetricCipher cipher = ((FeedbackCipher) (Object) this).embeddedCipher;
        int done = AesBlocks.transform(AesBlocks.CBC_DECRYPT, cipher, r, in, from, length, out, to);
        return done + original$implDecrypt(in, from + done, length - done, out, to + done);
    }

    private native int original$implEncrypt(byte[] in, int from, int length, byte[] out, int to);

    private native int original$implDecrypt(byte[] in, int from, int length, byte[] out, int to);
}
