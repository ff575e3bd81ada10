package java.nio.file.spi;

import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

abstract class FileSystemProvider_ extends FileSystemProvider {
    public boolean exists(Path path, LinkOption... options) {
        try {
            if (List.of(options).contains(LinkOption.NOFOLLOW_LINKS)) {
                readAttributes(path, BasicFileAttributes.class, options);
            } else {
                checkAccess(path);
            }
            return true;
        } catch (IOException unreachable) {
            return false;
        }
    }

    public <A extends BasicFileAttributes> A readAttributesIfExists(Path path, Class<A> type, LinkOption... options) throws IOException {
        try {
            return readAttributes(path, type, options);
        } catch (NoSuchFileException absent) {
            return null;
        }
    }
}
