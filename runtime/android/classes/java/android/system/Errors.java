package android.system;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotLinkException;
import java.util.List;
import java.util.Map;

/** Error numbers: their texts, and which one lies behind an exception of the JDK's. */
final class Errors {
    private static final List<String> FIRST = List.of(
            "Success", "Operation not permitted", "No such file or directory", "No such process",
            "Interrupted system call", "I/O error", "No such device or address", "Argument list too long",
            "Exec format error", "Bad file descriptor", "No child processes", "Try again", "Out of memory",
            "Permission denied", "Bad address", "Block device required", "Device or resource busy", "File exists",
            "Cross-device link", "No such device", "Not a directory", "Is a directory", "Invalid argument",
            "File table overflow", "Too many open files", "Inappropriate ioctl for device", "Text file busy",
            "File too large", "No space left on device", "Illegal seek", "Read-only file system", "Too many links",
            "Broken pipe", "Math argument out of domain of func", "Math result not representable",
            "Resource deadlock would occur", "File name too long", "No record locks available",
            "Function not implemented", "Directory not empty", "Too many symbolic links encountered");
    private static final Map<Integer, String> OF_NETWORK = Map.of(
            OsConstants.EADDRINUSE, "Address already in use", OsConstants.ENETUNREACH, "Network is unreachable",
            OsConstants.ECONNABORTED, "Software caused connection abort", OsConstants.ECONNRESET,
                    "Connection reset by peer",
            OsConstants.ETIMEDOUT, "Connection timed out", OsConstants.ECONNREFUSED, "Connection refused",
            OsConstants.EHOSTUNREACH, "No route to host", OsConstants.EINPROGRESS, "Operation now in progress");
    private static final Map<Class<?>, Integer> BY_EXCEPTION = Map.of(
            NoSuchFileException.class, OsConstants.ENOENT, AccessDeniedException.class, OsConstants.EACCES,
            FileAlreadyExistsException.class, OsConstants.EEXIST, NotLinkException.class, OsConstants.EINVAL,
            DirectoryNotEmptyException.class, OsConstants.ENOTEMPTY, ClosedChannelException.class, OsConstants.EBADF);

    interface Call<T> {
        T run() throws IOException;
    }

    private Errors() {}

    static String text(int errno) {
        return errno >= 0 && errno < FIRST.size()
                ? FIRST.get(errno) : OF_NETWORK.getOrDefault(errno, "Unknown error " + errno);
    }

    static <T> T of(String function, Call<T> call) throws ErrnoException {
        try {
            return call.run();
        } catch (IOException failure) {
            throw new ErrnoException(function, numberOf(failure));
        }
    }

    private static int numberOf(IOException failure) {
        String message = String.valueOf(failure.getMessage());
        int found = FIRST.stream().filter(text -> message.endsWith(text) || message.endsWith(text + ")")).findFirst()
                .map(FIRST::indexOf).orElse(OsConstants.EIO);
        return BY_EXCEPTION.getOrDefault(failure.getClass(), found);
    }
}
