package android.os;

import android.system.ErrnoException;
import android.system.Os;
import android.system.OsConstants;
import dalvik.run.framework.Creators;
import java.io.Closeable;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** An open file. Pipes, sockets and descriptors by number are not here. */
public class ParcelFileDescriptor implements Parcelable, Closeable {
    public static final int MODE_WORLD_READABLE = 0x1;
    public static final int MODE_WORLD_WRITEABLE = 0x2;
    public static final int MODE_READ_ONLY = 0x10000000;
    public static final int MODE_WRITE_ONLY = 0x20000000;
    public static final int MODE_READ_WRITE = 0x30000000;
    public static final int MODE_CREATE = 0x8000000;
    public static final int MODE_TRUNCATE = 0x4000000;
    public static final int MODE_APPEND = 0x2000000;
    public static final Creator<ParcelFileDescriptor> CREATOR = Creators.of(in -> {
        in.readInt();
        return in.readFileDescriptor();
    }, ParcelFileDescriptor[]::new);

    /** Duplicates share one descriptor, which is closed with the last of them. */
    private record Shared(FileDescriptor descriptor, AtomicInteger users) {}

    private final Shared file;
    private final AtomicBoolean isClosed = new AtomicBoolean();

    public ParcelFileDescriptor(ParcelFileDescriptor wrapped) {
        file = wrapped.file;
    }

    private ParcelFileDescriptor(Shared file) {
        this.file = file;
        file.users.incrementAndGet();
    }

    public static ParcelFileDescriptor open(File path, int mode) throws FileNotFoundException {
        if ((mode & MODE_READ_WRITE) == 0) {
            throw new IllegalArgumentException("Bad mode: " + mode);
        }
        int flags = (mode & MODE_READ_WRITE) == MODE_READ_WRITE ? OsConstants.O_RDWR
                : (mode & MODE_WRITE_ONLY) != 0 ? OsConstants.O_WRONLY : OsConstants.O_RDONLY;
        flags |= (mode & MODE_CREATE) != 0 ? OsConstants.O_CREAT : 0;
        flags |= (mode & MODE_TRUNCATE) != 0 ? OsConstants.O_TRUNC : 0;
        flags |= (mode & MODE_APPEND) != 0 ? OsConstants.O_APPEND : 0;
        try {
            return new ParcelFileDescriptor(new Shared(Os.open(path.getPath(), flags, 0660), new AtomicInteger()));
        } catch (ErrnoException failure) {
            throw new FileNotFoundException(failure.getMessage());
        }
    }

    /** The descriptor stays its owner's to close, and the duplicate is of no use after that. */
    public static ParcelFileDescriptor dup(FileDescriptor original) throws IOException {
        return borrow(original);
    }

    static ParcelFileDescriptor borrow(FileDescriptor original) {
        return new ParcelFileDescriptor(new Shared(original, new AtomicInteger(1)));
    }

    public ParcelFileDescriptor dup() throws IOException {
        return new ParcelFileDescriptor(file);
    }

    public static int parseMode(String mode) {
        if (!mode.matches("[rwta]*[rw][rwta]*")) {
            throw new IllegalArgumentException("Bad mode: " + mode);
        }
        int access = mode.startsWith("rw") ? MODE_READ_WRITE | MODE_CREATE : mode.startsWith("w")
                ? MODE_WRITE_ONLY | MODE_CREATE : MODE_READ_ONLY;
        return access | (mode.contains("t") ? MODE_TRUNCATE : 0) | (mode.contains("a") ? MODE_APPEND : 0);
    }

    public FileDescriptor getFileDescriptor() {
        return file.descriptor;
    }

    public long getStatSize() {
        try {
            return new FileInputStream(file.descriptor).getChannel().size();
        } catch (IOException closed) {
            return -1;
        }
    }

    public boolean canDetectErrors() {
        return false;
    }

    @Override
    public void close() throws IOException {
        if (!isClosed.getAndSet(true) && file.users.decrementAndGet() == 0) {
            new FileInputStream(file.descriptor).close();
        }
    }

    public void closeWithError(String message) throws IOException {
        if (message == null) {
            throw new IllegalArgumentException("Message must not be null");
        }
        close();
    }

    @Override
    public int describeContents() {
        return CONTENTS_FILE_DESCRIPTOR;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(0);
        out.writeFileDescriptor(file.descriptor);
    }

    @Override
    public String toString() {
        return "{ParcelFileDescriptor: " + file.descriptor + "}";
    }

    public static class AutoCloseInputStream extends FileInputStream {
        private final ParcelFileDescriptor owner;

        public AutoCloseInputStream(ParcelFileDescriptor owner) {
            super(owner.getFileDescriptor());
            this.owner = owner;
        }

        @Override
        public void close() throws IOException {
            owner.close();
        }
    }

    public static class AutoCloseOutputStream extends FileOutputStream {
        private final ParcelFileDescriptor owner;

        public AutoCloseOutputStream(ParcelFileDescriptor owner) {
            super(owner.getFileDescriptor());
            this.owner = owner;
        }

        @Override
        public void close() throws IOException {
            owner.close();
        }
    }
}
