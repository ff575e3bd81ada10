package com.sun.crypto.provider;

abstract class ElectronicCodeBook_ {
    private int implECBEncrypt(byte[] in, int from, int length, byte[] out, int to) {
        SymmetricCipher cipher = ((FeedbackCipher) (Object) this).embeddedCipher;
        int done = AesBlocks.transform(AesBlocks.ECB_ENCRYPT, cipher, null, in, from, length, out, to);
        return done + original$implECBEncrypt(in, from + done, length - done, out, to + done);
    }

    private int implECBDecrypt(byte[] in, int from, int length, byte[] out, int to) {
        SymmetricCipher cipher = ((FeedbackCipher) (Object) this).embeddedCipher;
        int done = AesBlocks.transform(AesBlocks.ECB_DECRYPT, cipher, null, in, from, length, out, to);
        return done + original$implECBDecrypt(in, from + done, length - done, out, to + done);
    }

    private native int original$implECBEncrypt(byte[] in, int from, int length, byte[] out, int to);

    private native int original$implECBDecrypt(byte[] in, int from, int length, byte[] out, int to);
}
