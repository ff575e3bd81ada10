package java.io;

import java.util.Map;

/** Android names the error number when a file cannot be opened, and apps look for that name in the message. */
final class OpenFailures {
    private static final Map<String, String> NAMES = Map.of(
            "(No such file or directory)", "ENOENT", "(Permission denied)", "EACCES", "(Is a directory)", "EISDIR",
            "(Not a directory)", "ENOTDIR", "(Read-only file system)", "EROFS", "(File name too long)", "ENAMETOOLONG",
            "(Too many open files)", "EMFILE", "(No space left on device)", "ENOSPC", "(Operation not permitted)", "EPERM",
            "(Too many levels of symbolic links)", "ELOOP");

    private OpenFailures() {}

    static FileNotFoundException reword(String path, FileNotFoundException failure) {
        String message = String.valueOf(failure.getMessage());
        String reason = message.substring(Math.max(message.lastIndexOf('('), 0));
        String name = NAMES.get(reason);
        if (name == null) {
            return failure;
        }
        FileNotFoundException reworded = new FileNotFoundException(path + ": open failed: " + name + " " + reason);
        reworded.setStackTrace(failure.getStackTrace());
        return reworded;
    }
}
