package android.util;

import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

public class Base64OutputStream extends FilterOutputStream {
    private final Base64Stream coder;
    private final int flags;

    public Base64OutputStream(OutputStream out, int flags) {
        this(out, flags, true);
    }

    public Base64OutputStream(OutputStream out, int flags, boolean encodes) {
        super(out);
        this.flags = flags;
        coder = new Base64Stream(flags, encodes);
    }

    @Override
    public void write(int unit) throws IOException {
        write(new byte[] {(byte) unit}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(coder.convert(bytes, offset, length, false));
    }

    @Override
    public void close() throws IOException {
        try (Closeable end = (flags & Base64.NO_CLOSE) != 0 ? out::flush : out) {
            out.write(coder.convert(new byte[0], 0, 0, true));
        }
    }
}
