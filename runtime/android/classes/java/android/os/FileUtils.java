package android.os;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

public final class FileUtils {
    private FileUtils() {}

    public static long copy(InputStream in, OutputStream out) throws IOException {
        return in.transferTo(out);
    }

    public static long copy(FileDescriptor in, FileDescriptor out) throws IOException {
        return copy(new FileInputStream(in), new FileOutputStream(out));
    }

    public static void closeQuietly(AutoCloseable resource) {
        try (resource) {
            // Only the closing is wanted.
        } catch (RuntimeException unchecked) {
            throw unchecked;
        } catch (Exception quieted) {
            // That is what the caller asked for.
        }
    }

    public static void closeQuietly(FileDescriptor fd) {
        closeQuietly(fd == null ? null : new FileInputStream(fd));
    }
}
