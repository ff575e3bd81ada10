package jdk.internal.jrtfs;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.util.StaticProperty;

final class JrtFileSystemProvider_ {
    /** For our own home there is no need to load a second copy of the reader, which the sandbox would not allow. */
    private FileSystem newFileSystem(String home, URI uri, Map<String, ?> settings) throws IOException {
        if (!StaticProperty.javaHome().equals(home)) {
            return original$newFileSystem(home, uri, settings);
        }
        Map<String, ?> others = new HashMap<>(settings);
        others.remove("java.home");
        return newFileSystem(uri, others);
    }

    public native FileSystem newFileSystem(URI uri, Map<String, ?> settings) throws IOException;

    private native FileSystem original$newFileSystem(String home, URI uri, Map<String, ?> settings) throws IOException;
}
