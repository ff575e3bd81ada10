package android.content.res;

import android.os.ParcelFileDescriptor;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/** A stretch of an open file. */
public class AssetFileDescriptor implements Closeable {
    public static final long UNKNOWN_LENGTH = -1;

    private final ParcelFileDescriptor file;
    private final long startOffset;
    private final long length;

    public AssetFileDescriptor(ParcelFileDescriptor file, long startOffset, long length) {
        if (file == null) {
            throw new IllegalArgumentException("fd must not be null");
        }
        if (length < 0 && startOffset != 0) {
            throw new IllegalArgumentException("startOffset must be 0 when using UNKNOWN_LENGTH");
        }
        this.file = file;
        this.startOffset = startOffset;
        this.length = length;
    }

    public ParcelFileDescriptor getParcelFileDescriptor() {
        return file;
    }

    public FileDescriptor getFileDescriptor() {
        return file.getFileDescriptor();
    }

    public long getStartOffset() {
        return startOffset;
    }

    public long getDeclaredLength() {
        return length;
    }

    public long getLength() {
        return length >= 0 ? length : file.getStatSize();
    }

    public FileInputStream createInputStream() throws IOException {
        return length < 0 ? new ParcelFileDescriptor.AutoCloseInputStream(file) : new Stretch();
    }

    public FileOutputStream createOutputStream() throws IOException {
        FileOutputStream stream = new ParcelFileDescriptor.AutoCloseOutputStream(file);
        if (startOffset > 0) {
            stream.getChannel().position(startOffset);
        }
        return stream;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class Stretch extends ParcelFileDescriptor.AutoCloseInputStream {
        private long left = length;

        Stretch() throws IOException {
            super(file);
            getChannel().position(startOffset);
        }

        @Override
        public int available() {
            return (int) Math.min(left, Integer.MAX_VALUE);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer) throws IOException {
            return read(buffer, 0, buffer.length);
        }

        @Override
        public int read(byte[] buffer, int offset, int wanted) throws IOException {
            int count = left == 0 ? -1 : super.read(buffer, offset, Math.min(wanted, available()));
            left -= Math.max(count, 0);
            return count;
        }

        @Override
        public long skip(long wanted) throws IOException {
            long count = super.skip(Math.max(0, Math.min(wanted, left)));
            left -= count;
            return count;
        }
    }
}
