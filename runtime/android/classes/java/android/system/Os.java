package android.system;

import static android.system.OsConstants.*;

import android.os.Process;
import dalvik.run.Missing;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;

/** The calls on files, done with the JDK's own, so the sandbox and the app's folders apply. */
public final class Os {
    private static final int PAGE_SIZE = 4096;
    private static final int SECTOR_SIZE = 512;
    private static final Map<FileDescriptor, WeakReference<FileInputStream>> INPUTS = new WeakHashMap<>();
    private static final Map<FileDescriptor, WeakReference<FileOutputStream>> OUTPUTS = new WeakHashMap<>();

    private Os() {}

    public static String strerror(int errno) {
        return Errors.text(errno);
    }

    public static int getpid() {
        return Process.myPid();
    }

    public static int gettid() {
        return Process.myTid();
    }

    public static int getuid() {
        return Process.myUid();
    }

    public static int geteuid() {
        return Process.myUid();
    }

    public static int getgid() {
        return Process.myUid();
    }

    public static int getegid() {
        return Process.myUid();
    }

    public static String getenv(String name) {
        return System.getenv(name);
    }

    public static String[] environ() {
        return System.getenv().entrySet().stream().map(Object::toString).toArray(String[]::new);
    }

    public static long sysconf(int name) {
        return switch (name) {
            case _SC_PAGESIZE, _SC_PAGE_SIZE -> PAGE_SIZE;
            case _SC_CLK_TCK -> 100;
            case _SC_NPROCESSORS_CONF, _SC_NPROCESSORS_ONLN -> Runtime.getRuntime().availableProcessors();
            default -> {
                Missing.note("android.system.Os.sysconf(" + name + ")");
                yield -1;
            }
        };
    }

    // By path

    public static boolean access(String path, int mode) throws ErrnoException {
        Map<Integer, AccessMode> kinds =
                Map.of(R_OK, AccessMode.READ, W_OK, AccessMode.WRITE, X_OK, AccessMode.EXECUTE);
        AccessMode[] wanted = kinds.keySet().stream().filter(bit -> (mode & bit) != 0).map(kinds::get)
                .toArray(AccessMode[]::new);
        return Errors.of("access", () -> {
            Path.of(path).getFileSystem().provider().checkAccess(Path.of(path), wanted);
            return true;
        });
    }

    public static void chmod(String path, int mode) throws ErrnoException {
        Errors.of("chmod", () -> Files.setAttribute(Path.of(path), "unix:mode", mode));
    }

    public static void mkdir(String path, int mode) throws ErrnoException {
        Errors.of("mkdir", () -> Files.createDirectory(Path.of(path)));
    }

    public static void link(String target, String path) throws ErrnoException {
        Errors.of("link", () -> Files.createLink(Path.of(path), Path.of(target)));
    }

    public static void symlink(String target, String path) throws ErrnoException {
        Errors.of("symlink", () -> Files.createSymbolicLink(Path.of(path), Path.of(target)));
    }

    public static String readlink(String path) throws ErrnoException {
        return Errors.of("readlink", () -> Files.readSymbolicLink(Path.of(path)).toString());
    }

    public static void rename(String from, String to) throws ErrnoException {
        Errors.of("rename", () -> Files.move(Path.of(from), Path.of(to), StandardCopyOption.ATOMIC_MOVE));
    }

    public static void remove(String path) throws ErrnoException {
        Errors.of("remove", () -> {
            Files.delete(Path.of(path));
            return null;
        });
    }

    public static StructStat stat(String path) throws ErrnoException {
        return Errors.of("stat", () -> status(path));
    }

    public static StructStat lstat(String path) throws ErrnoException {
        return Errors.of("lstat", () -> status(path, LinkOption.NOFOLLOW_LINKS));
    }

    private static StructStat status(String path, LinkOption... options) throws IOException {
        String names = "unix:dev,ino,mode,nlink,uid,gid,rdev,size,lastAccessTime,lastModifiedTime,ctime";
        Map<String, Object> found = Files.readAttributes(Path.of(path), names, options);
        long size = (long) found.get("size");
        return new StructStat((long) found.get("dev"), (long) found.get("ino"), (int) found.get("mode"),
                (int) found.get("nlink"), (int) found.get("uid"), (int) found.get("gid"), (long) found.get("rdev"),
                        size,
                time(found.get("lastAccessTime")), time(found.get("lastModifiedTime")), time(found.get("ctime")),
                PAGE_SIZE, (size + PAGE_SIZE - 1) / PAGE_SIZE * (PAGE_SIZE / SECTOR_SIZE));
    }

    private static StructTimespec time(Object fileTime) {
        Instant instant = ((FileTime) fileTime).toInstant();
        return new StructTimespec(instant.getEpochSecond(), instant.getNano());
    }

    public static FileDescriptor open(String path, int flags, int mode) throws ErrnoException {
        File file = new File(path);
        if ((flags & O_CREAT) == 0 && !file.exists()) {
            throw new ErrnoException("open", ENOENT);
        }
        return Errors.of("open", () -> {
            if ((flags & O_CREAT) != 0 && !file.createNewFile() && (flags & O_EXCL) != 0) {
                throw new IOException(strerror(EEXIST));
            }
            if ((flags & O_ACCMODE) == O_RDONLY) {
                return new FileInputStream(file).getFD();
            }
            if ((flags & O_TRUNC) != 0) {
                new FileOutputStream(file).close();
            }
            boolean onlyAppends = (flags & (O_ACCMODE | O_APPEND)) == (O_WRONLY | O_APPEND);
            RandomAccessFile opened = onlyAppends ? null : new RandomAccessFile(file, "rw");
            if (!onlyAppends && (flags & O_APPEND) != 0) {
                opened.seek(opened.length());
            }
            return onlyAppends ? new FileOutputStream(file, true).getFD() : opened.getFD();
        });
    }

    // By descriptor

    /** A descriptor keeps every stream that is made on it, so each is made once. */
    private static <S> S stream(Map<FileDescriptor, WeakReference<S>> made, FileDescriptor fd,
            Function<FileDescriptor, S> make) throws IOException {
        if (!fd.valid()) {
            throw new IOException(strerror(EBADF));
        }
        synchronized (made) {
            return made.computeIfAbsent(fd, absent -> new WeakReference<>(make.apply(fd))).get();
        }
    }

    private static FileChannel reader(FileDescriptor fd) throws IOException {
        return stream(INPUTS, fd, FileInputStream::new).getChannel();
    }

    private static FileChannel writer(FileDescriptor fd) throws IOException {
        return stream(OUTPUTS, fd, FileOutputStream::new).getChannel();
    }

    public static void close(FileDescriptor fd) throws ErrnoException {
        Errors.of("close", () -> {
            reader(fd).close();
            return null;
        });
    }

    public static void fsync(FileDescriptor fd) throws ErrnoException {
        Errors.of("fsync", () -> {
            writer(fd).force(true);
            return null;
        });
    }

    public static void fdatasync(FileDescriptor fd) throws ErrnoException {
        fsync(fd);
    }

    public static void ftruncate(FileDescriptor fd, long length) throws ErrnoException {
        long position = lseek(fd, 0, SEEK_CUR);
        Errors.of("ftruncate",
                () -> length > reader(fd).size()
                ? writer(fd).write(ByteBuffer.allocate(1), length - 1) : writer(fd).truncate(length));
        lseek(fd, position, SEEK_SET);
    }

    public static long lseek(FileDescriptor fd, long offset, int whence) throws ErrnoException {
        return Errors.of("lseek", () -> {
            FileChannel file = reader(fd);
            long target = offset + (whence == SEEK_CUR ? file.position() : whence == SEEK_END ? file.size() : 0);
            if (target < 0 || whence < SEEK_SET || whence > SEEK_END) {
                throw new IOException(strerror(EINVAL));
            }
            return file.position(target).position();
        });
    }

    public static int read(FileDescriptor fd, ByteBuffer into) throws ErrnoException, InterruptedIOException {
        return Math.max(Errors.of("read", () -> reader(fd).read(into)), 0);
    }

    public static int read(FileDescriptor fd, byte[] into, int offset, int count) throws ErrnoException,
            InterruptedIOException {
        return read(fd, ByteBuffer.wrap(into, offset, count));
    }

    public static int pread(FileDescriptor fd, ByteBuffer into, long at) throws ErrnoException, InterruptedIOException {
        return Math.max(Errors.of("pread", () -> reader(fd).read(into, at)), 0);
    }

    public static int pread(FileDescriptor fd, byte[] into, int offset, int count, long at) throws ErrnoException,
            InterruptedIOException {
        return pread(fd, ByteBuffer.wrap(into, offset, count), at);
    }

    public static int write(FileDescriptor fd, ByteBuffer from) throws ErrnoException, InterruptedIOException {
        return Errors.of("write", () -> writer(fd).write(from));
    }

    public static int write(FileDescriptor fd, byte[] from, int offset, int count) throws ErrnoException,
            InterruptedIOException {
        return write(fd, ByteBuffer.wrap(from, offset, count));
    }

    public static int pwrite(FileDescriptor fd, ByteBuffer from, long at) throws ErrnoException,
            InterruptedIOException {
        return Errors.of("pwrite", () -> writer(fd).write(from, at));
    }

    public static int pwrite(FileDescriptor fd, byte[] from, int offset, int count, long at) throws ErrnoException,
            InterruptedIOException {
        return pwrite(fd, ByteBuffer.wrap(from, offset, count), at);
    }
}
