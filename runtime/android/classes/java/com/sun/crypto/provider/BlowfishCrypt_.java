package com.sun.crypto.provider;

import dalvik.run.Android;

final class BlowfishCrypt_ {
    private static int[] pi;
    private boolean decrypting;
    private int[] p;
    private int[] s0;
    private int[] s1;
    private int[] s2;
    private int[] s3;

    /** The algorithm's limit is 56 bytes, but a device takes a longer key, and uses as much as its subkeys hold. */
    void init(boolean decrypting, String algorithm, byte[] key) {
        if (!Android.ENABLED || key.length <= 56) {
            original$init(decrypting, algorithm, key);
            return;
        }
        this.decrypting = decrypting;
        int[][] tables = {p, s0, s1, s2, s3};
        int used = 0;
        for (int[] table : tables) {
            System.arraycopy(pi, used, table, 0, table.length);
            used += table.length;
        }
        for (int at = 0; at < 4 * p.length; at++) {
            p[at / 4] ^= (key[at % key.length] & 0xff) << 8 * (3 - at % 4);
        }
        int[] block = new int[2];
        for (int[] table : tables) {
            for (int at = 0; at < table.length; at += 2) {
                encryptBlock(block);
                System.arraycopy(block, 0, table, at, 2);
            }
        }
    }

    private native void original$init(boolean decrypting, String algorithm, byte[] key);

    private native void encryptBlock(int[] block);
}
