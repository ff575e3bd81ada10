package dalvik.run.crypto;

import java.io.ByteArrayOutputStream;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;

/** Gives nothing until it has the whole message. */
public abstract class WholeFlow implements Flow {
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    protected abstract byte[] transform(byte[] whole) throws IllegalBlockSizeException, BadPaddingException;

    protected final int gathered() {
        return message.size();
    }

    @Override
    public final int updateSize(int length) {
        return 0;
    }

    @Override
    public void update(byte[] in, int from, int length, byte[] out, int to) {
        message.write(in, from, length);
    }

    @Override
    public final byte[] finish() throws IllegalBlockSizeException, BadPaddingException {
        byte[] whole = message.toByteArray();
        message.reset();
        return transform(whole);
    }
}
