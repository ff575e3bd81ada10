package java.util.prefs;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;

/** Locks and modes for the files of preferences, by way of {@code java.nio}, so that the sandbox's grants apply. */
final class PreferenceFiles {
    private static final int NO_HANDLE = 0, SUCCESS = 0, EIO = 5, EAGAIN = 11, EACCES = 13;

    private static final Map<Integer, FileChannel> LOCKED = new HashMap<>();

    private PreferenceFiles() {}

    /** Returns a handle, and an error number. */
    static synchronized int[] lock(String path, int mode, boolean shared) {
        try {
            FileChannel file = shared ? FileChannel.open(Path.of(path)) : openToWrite(path, mode);
            if (!tryLock(file, shared)) {
                file.close();
                return new int[] {NO_HANDLE, EAGAIN};
            }
            int handle = NO_HANDLE + 1;
            while (LOCKED.putIfAbsent(handle, file) != null) {
                handle++;
            }
            return new int[] {handle, SUCCESS};
        } catch (IOException failure) {
            return new int[] {NO_HANDLE, errorNumber(failure)};
        }
    }

    static synchronized int unlock(int handle) {
        try {
            LOCKED.remove(handle).close();
            return SUCCESS;
        } catch (IOException failure) {
            return errorNumber(failure);
        }
    }

    static int setMode(String path, int mode) {
        try {
            Files.setAttribute(Path.of(path), "unix:mode", mode);
            return SUCCESS;
        } catch (IOException failure) {
            return errorNumber(failure);
        }
    }

    private static FileChannel openToWrite(String path, int mode) throws IOException {
        boolean isNew = Files.notExists(Path.of(path));
        FileChannel file = FileChannel.open(Path.of(path), StandardOpenOption.WRITE, StandardOpenOption.CREATE);
        if (isNew) {
            setMode(path, mode);
        }
        return file;
    }

    private static boolean tryLock(FileChannel file, boolean shared) {
        try {
            return file.tryLock(0, Long.MAX_VALUE, shared) != null;
        } catch (IOException | OverlappingFileLockException taken) {
            return false;
        }
    }

    private static int errorNumber(IOException failure) {
        return failure instanceof AccessDeniedException ? EACCES : EIO;
    }
}
