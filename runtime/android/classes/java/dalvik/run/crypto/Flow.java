package dalvik.run.crypto;

import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;

/** What an initialized cipher does with the pieces of a message. */
public interface Flow {
    /** Exactly what {@link #update} would write. */
    int updateSize(int length);

    /** At least what {@link #update} and {@link #finish} would give together. */
    int finalSize(int length);

    /** The two arrays differ. */
    void update(byte[] in, int from, int length, byte[] out, int to);

    /** Gives the rest, and starts on the next message. */
    byte[] finish() throws IllegalBlockSizeException, BadPaddingException;
}
