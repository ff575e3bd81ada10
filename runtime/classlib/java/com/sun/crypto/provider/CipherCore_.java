package com.sun.crypto.provider;

final class CipherCore_ {
    private int blockSize;
    private Padding padding;
    private FeedbackCipher cipher;

    /** Android also pads with zeros, and pads in counter mode if asked to. */
    void setPadding(String scheme) {
        if ("ZeroBytePadding".equalsIgnoreCase(scheme)) {
            padding = new ZeroBytePadding(blockSize);
        } else if ("PKCS5Padding".equalsIgnoreCase(scheme) && cipher instanceof CounterMode) {
            padding = new PKCS5Padding(blockSize);
        } else {
            original$setPadding(scheme);
        }
    }

    private native void original$setPadding(String scheme);
}
