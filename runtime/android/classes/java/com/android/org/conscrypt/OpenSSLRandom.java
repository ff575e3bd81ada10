package com.android.org.conscrypt;

import dalvik.run.crypto.Entropy;
import java.security.SecureRandomSpi;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;

/** What a device calls {@code SHA1PRNG}. A seed changes nothing, though up to Android 4.1 it fixed the output. */
public final class OpenSSLRandom extends SecureRandomSpi {
    private static final long serialVersionUID = 1;
    private static final AtomicBoolean HAS_WARNED = new AtomicBoolean();

    private boolean isSeeded;
    private boolean isUsed;

    @Override
    protected void engineSetSeed(byte[] seed) {
        Objects.requireNonNull(seed, "seed == null");
        isSeeded = true;
    }

    @Override
    protected void engineNextBytes(byte[] bytes) {
        if (isSeeded && !isUsed && !HAS_WARNED.getAndSet(true)) {
            System.err.println(
                    "dalvik-run: the app seeded a SHA1PRNG. As on a device, the seed is ignored and the output is random,"
                    + " so a key that is derived from it differs each time");
        }
        isUsed = true;
        Entropy.fill(bytes);
    }

    @Override
    protected byte[] engineGenerateSeed(int count) {
        return Entropy.bytes(count);
    }
}
