package android.util;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

public class Base64InputStream extends FilterInputStream {
    private final Base64Stream coder;
    private final byte[] chunk = new byte[2048];
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean hasEnded;

    public Base64InputStream(InputStream in, int flags) {
        this(in, flags, false);
    }

    public Base64InputStream(InputStream in, int flags, boolean encodes) {
        super(in);
        coder = new Base64Stream(flags, encodes);
    }

    private boolean fill() throws IOException {
        while (!ready.hasRemaining() && !hasEnded) {
            int count = in.read(chunk);
            hasEnded = count < 0;
            ready = ByteBuffer.wrap(coder.convert(chunk, 0, Math.max(count, 0), hasEnded));
        }
        return ready.hasRemaining();
    }

    @Override
    public int read() throws IOException {
        return fill() ? ready.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, offset, count);
        return count;
    }

    @Override
    public long skip(long count) throws IOException {
        return Math.max(read(new byte[(int) Math.max(0, Math.min(count, chunk.length))]), 0);
    }

    @Override
    public int available() {
        return ready.remaining();
    }

    @Override
    public boolean markSupported() {
        return false;
    }

    @Override
    public void mark(int limit) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void reset() {
        throw new UnsupportedOperationException();
    }
}
