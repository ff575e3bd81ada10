// Paths, attributes, channels, mappings, locks and a watch service.
import static java.nio.file.StandardOpenOption.*;

import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.Comparator;
import java.util.stream.Stream;

public class FileChannels {
    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory("channels").toRealPath();
        Path file = folder.resolve("file");
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.createFile(file);
            show("watched", watcher.take().pollEvents().get(0).context());
        }
        channels(file, folder.resolve("copy"));
        names(folder, file);
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                show("deleting", folder.relativize(path));
                Files.delete(path);
            }
        }
    }

    static void channels(Path file, Path copy) throws Exception {
        try (FileChannel channel = FileChannel.open(file, READ, WRITE);
                FileChannel target = FileChannel.open(copy, CREATE_NEW, WRITE)) {
            channel.write(new ByteBuffer[] {ByteBuffer.wrap("one ".getBytes()), ByteBuffer.wrap("two".getBytes())});
            channel.write(ByteBuffer.wrap("!".getBytes()), 7);
            ByteBuffer[] parts = {ByteBuffer.allocate(2), ByteBuffer.allocateDirect(20)};
            show("scattered", channel.position(0).read(parts) + " " + channel.read(parts[1]));
            MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 4, 3);
            mapped.load().put(0, (byte) 'T');
            mapped.force();
            show("sent", channel.transferTo(4, 100, target) + " " + Files.readString(copy));
            try (FileLock lock = channel.lock()) {
                fails("locked twice: " + lock.isShared(), channel::tryLock);
            }
            show("truncated", channel.truncate(7).size());
        }
    }

    static void names(Path folder, Path file) throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("link"), file.getFileName());
        show("link", Files.readSymbolicLink(link) + " " + link.toRealPath().equals(file) + " " + Files.size(link));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Files.setLastModifiedTime(file, FileTime.fromMillis(86_400_123));
        Path twin = Files.copy(file, Files.createDirectory(folder.resolve("inner")).resolve("twin"), StandardCopyOption.COPY_ATTRIBUTES);
        PosixFileAttributes attributes = Files.readAttributes(twin, PosixFileAttributes.class);
        show("twin", Files.readString(twin) + " " + PosixFilePermissions.toString(attributes.permissions()) + " " + attributes.lastModifiedTime());
        show("owner", attributes.owner().equals(Files.getOwner(folder)));
        show("store", !Files.getFileStore(file).type().isEmpty());
        fails("exists", () -> Files.move(twin, file));
        fails("not empty", () -> Files.delete(folder));
        fails("absent", () -> Files.size(folder.resolve("absent")));
        fails("not a folder", () -> Files.list(file));
    }

    interface Action {
        void run() throws Exception;
    }

    static void fails(String label, Action action) {
        try {
            action.run();
            show(label, "no exception");
        } catch (Exception thrown) {
            show(label, thrown.getClass().getName());
        }
    }

    static void show(String label, Object value) {
        System.out.println(label + ": " + value);
    }
}
