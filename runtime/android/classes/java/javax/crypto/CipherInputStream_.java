package javax.crypto;

import dalvik.run.Android;
import java.io.IOException;

class CipherInputStream_ {
    private Cipher cipher;
    private boolean done;
    private boolean closed;

    /** Android reports a bad tag even if the stream was not read to its end. */
    public void close() throws IOException {
        if (!Android.ENABLED || closed || done) {
            original$close();
            return;
        }
        done = true;
        original$close();
        try {
            cipher.doFinal();
        } catch (AEADBadTagException forged) {
            throw new IOException(forged);
        } catch (BadPaddingException | IllegalBlockSizeException cutShort) {
            // That is to be expected of a part of a message.
        }
    }

    private native void original$close();
}
