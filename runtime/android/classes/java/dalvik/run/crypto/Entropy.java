package dalvik.run.crypto;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.security.ProviderException;
import java.security.SecureRandom;

/** The kernel's random bytes. */
public final class Entropy {
    private static DataInputStream source;

    private Entropy() {}

    public static synchronized void fill(byte[] bytes) {
        try {
            if (source == null) {
                source = new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/urandom"), 512));
            }
            source.readFully(bytes);
        } catch (IOException cause) {
            throw new ProviderException("cannot read /dev/urandom", cause);
        }
    }

    public static byte[] bytes(int count) {
        return bytes(count, null);
    }

    /** From the app's generator, if it gave one. */
    public static byte[] bytes(int count, SecureRandom random) {
        byte[] bytes = new byte[count];
        if (random == null) {
            fill(bytes);
        } else {
            random.nextBytes(bytes);
        }
        return bytes;
    }
}
