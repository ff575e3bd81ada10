package com.android.org.bouncycastle.jce.provider;

import java.io.Serializable;

/** What a cipher starts from. The initialization vector may be null. */
record Secret(byte[] key, byte[] iv) implements Serializable {
    Secret withIv(byte[] other) {
        return new Secret(key, other);
    }
}
