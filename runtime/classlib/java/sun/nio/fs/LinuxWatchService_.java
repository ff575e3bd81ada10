package sun.nio.fs;

import dalvik.run.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;

class LinuxWatchService_ {
    /** A denial on the poller's thread would end that thread, and leave the caller waiting for ever. */
    WatchKey register(Path folder, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) throws IOException {
        if (Sandbox.ENABLED) {
            Files.isDirectory(folder);
        }
        return original$register(folder, events, modifiers);
    }

    private native WatchKey original$register(Path folder, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers)
            throws IOException;
}
