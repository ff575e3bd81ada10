package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.FlowCipher;
import java.security.InvalidKeyException;
import java.security.Key;
import javax.crypto.SecretKey;
import javax.crypto.ShortBufferException;

/** The habits that Bouncy Castle's ciphers share. */
abstract class CastleCipher extends FlowCipher {
    static void requireSecret(Key key) throws InvalidKeyException {
        if (!(key instanceof SecretKey)) {
            throw new InvalidKeyException("Key for algorithm " + (key == null ? null : key.getAlgorithm())
                    + " not suitable for symmetric enryption.");
        }
    }

    @Override
    protected final void requireRoom(int room, int length, boolean isFinal) throws ShortBufferException {
        if (room < (isFinal ? flow.finalSize(length) : flow.updateSize(length))) {
            throw new ShortBufferException("output buffer too short for input.");
        }
    }

    @Override
    protected final byte[] nothing() {
        return null;
    }
}
