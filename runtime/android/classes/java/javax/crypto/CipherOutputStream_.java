package javax.crypto;

import dalvik.run.Android;
import java.io.IOException;
import java.io.OutputStream;

class CipherOutputStream_ {
    private Cipher cipher;
    private OutputStream output;
    private boolean closed;

    /** The JDK drops a last block that is bad, and says nothing. Android throws. */
    public void close() throws IOException {
        if (!Android.ENABLED || closed) {
            original$close();
            return;
        }
        closed = true;
        byte[] last;
        try {
            last = cipher.doFinal();
        } catch (BadPaddingException | IllegalBlockSizeException cause) {
            throw new IOException(cause);
        }
        try (OutputStream target = output) {
            if (last != null) {
                target.write(last);
            }
            target.flush();
        }
    }

    private native void original$close();
}
