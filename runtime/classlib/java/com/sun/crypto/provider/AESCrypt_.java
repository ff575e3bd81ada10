package com.sun.crypto.provider;

final class AESCrypt_ {
    int[] K;

    /** Android also takes a key whose algorithm is a whole transformation, such as {@code AES/ECB/PKCS5Padding}. */
    void init(boolean decrypting, String algorithm, byte[] key) {
        original$init(decrypting, algorithm.regionMatches(true, 0, "AES/", 0, 4) ? "AES" : algorithm, key);
    }

    private native void original$init(boolean decrypting, String algorithm, byte[] key);
}
