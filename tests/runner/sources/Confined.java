import java.io.*;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.*;

/** What sandbox.rs runs. The first argument names a method. */
public class Confined {
    interface Action { void run() throws Exception; }

    interface OnPath { void run(Path path) throws Exception; }

    public static class Blank {}

    public static void main(String[] args) throws Exception {
        System.out.println(Confined.class.getDeclaredMethod(args[0]).invoke(null));
    }

    static String outcome(Action action) {
        try {
            action.run();
            return "allowed";
        } catch (Exception | OutOfMemoryError refusal) {
            return refusal.getClass().getSimpleName();
        }
    }

    static String read() throws IOException { return Files.readString(Path.of("private/note")); }

    static String callsRead() throws IOException { return read(); }

    static String peek() { return outcome(Confined::read); }

    static String ownFile() throws IOException {
        String path = System.getProperty("java.class.path");
        try (ZipFile own = new ZipFile(path)) {
            return own.getEntry("Confined.class") + " " + Files.isRegularFile(Path.of(path).toRealPath(), LinkOption.NOFOLLOW_LINKS)
                    + " " + outcome(() -> new FileOutputStream(path, true).close());
        }
    }

    static String classPath() { return System.getProperty("java.class.path"); }

    static String diary() throws IOException {
        return new String(Confined.class.getResourceAsStream("/diary").readAllBytes()).trim();
    }

    static String interfaces() { return outcome(java.net.NetworkInterface::getNetworkInterfaces); }

    static void check(boolean hasWorked) throws IOException {
        if (!hasWorked) throw new IOException();
    }

    /** Each operation on a path, given a folder that holds "note". The set has how they end. */
    static Set<String> operations(Path folder) {
        FileTime time = FileTime.fromMillis(1000);
        List<OnPath> all = List.of(
                note -> new FileInputStream(note.toFile()).close(),
                note -> new FileOutputStream(note.toFile(), true).close(),
                note -> new RandomAccessFile(note.toFile(), "rws").close(),
                note -> check(note.toFile().length() > 0 && note.toFile().canRead()),
                note -> check(note.toFile().setLastModified(1000)),
                note -> check(note.toFile().setExecutable(true)),
                note -> check(note.toFile().getTotalSpace() > 0),
                note -> check(note.toFile().getCanonicalPath().endsWith("/inner/note")),
                note -> check(Arrays.asList(folder.toFile().list()).contains("note")),
                note -> check(folder.resolve("a").toFile().createNewFile()),
                note -> check(folder.resolve("a").toFile().renameTo(folder.resolve("b").toFile())),
                note -> check(folder.resolve("b").toFile().delete()),
                note -> check(folder.resolve("c").toFile().mkdir()),
                note -> Files.createDirectories(folder.resolve("c/d/e")),
                note -> Files.copy(note, folder.resolve("c/copy"), StandardCopyOption.COPY_ATTRIBUTES),
                note -> Files.move(folder.resolve("c/copy"), folder.resolve("c/d/moved"), StandardCopyOption.ATOMIC_MOVE),
                note -> check(Files.walk(folder.resolve("c")).count() == 4),
                note -> Files.delete(folder.resolve("c/d/e")),
                note -> Files.createTempFile(folder, "a", "b"),
                note -> Files.newByteChannel(note, LinkOption.NOFOLLOW_LINKS).close(),
                note -> Files.setLastModifiedTime(note, time),
                note -> Files.getFileAttributeView(note, BasicFileAttributeView.class, LinkOption.NOFOLLOW_LINKS).setTimes(time, time, null),
                note -> Files.setPosixFilePermissions(note, PosixFilePermissions.fromString("rw-------")),
                note -> Files.setAttribute(note, "unix:uid", -1),
                note -> Files.setAttribute(note, "unix:gid", -1, LinkOption.NOFOLLOW_LINKS),
                note -> check(Files.readSymbolicLink(folder.resolve("link")).toString().equals("note")),
                note -> check(note.toRealPath().endsWith("inner/note")),
                note -> FileChannel.open(note).map(FileChannel.MapMode.READ_ONLY, 0, 1).load(),
                note -> folder.register(FileSystems.getDefault().newWatchService(), StandardWatchEventKinds.ENTRY_CREATE).cancel(),
                note -> {
                    try (var open = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("granted"))) {
                        Path relative = Path.of("granted").relativize(folder);
                        open.newByteChannel(relative.resolve("f"), Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE)).close();
                        open.getFileAttributeView(relative.resolve("f"), BasicFileAttributeView.class).readAttributes();
                        open.move(relative.resolve("f"), open, relative.resolve("g"));
                        open.deleteFile(relative.resolve("g"));
                    }
                });
        Set<String> outcomes = new TreeSet<>();
        all.forEach(operation -> outcomes.add(outcome(() -> operation.run(folder.resolve("note")))));
        return outcomes;
    }

    static String everyOperation() {
        return operations(Path.of("granted/in")) + " " + operations(Path.of("granted/out")) + " " + operations(Path.of("granted/../private"));
    }

    static String linkItself() throws IOException {
        Path link = Path.of("granted/out");
        return Files.isSymbolicLink(link) + " " + outcome(() -> Files.delete(link)) + " "
                + outcome(() -> Files.createSymbolicLink(link, Path.of("inner"))) + " " + new File("granted").delete();
    }

    /** One name is by turns a folder and a link that leads out. The first wall must hold without the second. */
    static boolean race() throws Exception {
        File name = new File("granted/turns");
        Thread swapper = new Thread(() -> {
            while (true) {
                for (File each : new File[] {new File("granted/inner"), new File("granted/out")}) {
                    each.renameTo(name);
                    name.renameTo(each);
                }
            }
        });
        swapper.setDaemon(true);
        swapper.start();
        for (int i = 0; i < 20_000; i++) {
            try {
                if (!Files.readString(Path.of("granted/turns/note")).equals("open")) return false;
            } catch (AccessDeniedException stoppedTooLate) {
                return false;
            } catch (FileSystemException | SecurityException refused) {
                // It came between turns, or met the link.
            }
        }
        return true;
    }

    /** How many times an action can be done, and what stops it. */
    static String most(int tries, Callable<?> action) {
        List<Object> held = new ArrayList<>();
        String outcome = outcome(() -> { while (held.size() < tries) held.add(action.call()); });
        return held.size() + " " + outcome;
    }

    static String pipes() { return most(5000, Pipe::open); }

    static String threads() {
        return most(5000, () -> {
            Thread thread = new Thread(null, () -> { while (true) LockSupport.park(); }, "", 1);
            thread.setDaemon(true);
            thread.start();
            return thread;
        });
    }

    static String buffers() { return most(100, () -> ByteBuffer.allocateDirect(1 << 20)); }

    static String keptStreams() { return most(1000, Deflater::new); }

    static String droppedStreams() { return most(1000, () -> new Deflater().finished()); }

    static String mappings() throws IOException {
        FileChannel file = FileChannel.open(Path.of("granted/inner/note"));
        return most(20_000, () -> file.map(FileChannel.MapMode.READ_ONLY, 0, 1));
    }

    static String privateMappings() throws IOException {
        FileChannel file = new RandomAccessFile("granted/sparse", "rw").getChannel();
        return most(100, () -> file.map(FileChannel.MapMode.PRIVATE, 0, 1 << 20));
    }

    static byte[] blank() throws IOException { return Confined.class.getResourceAsStream("Confined$Blank.class").readAllBytes(); }

    static class Definer extends ClassLoader {
        Class<?> define(byte[] file) { return defineClass(null, file, 0, file.length); }

        Object search() throws ClassNotFoundException { Class.forName("java.lang.String", false, this); return this; }
    }

    /** What stops a program that keeps all that it makes, and then one that drops it. */
    static String keptAndDropped(Callable<?> make) {
        String kept = most(50_000, make);
        return kept.split(" ")[1] + " " + most(20_000, () -> make.call() == null).split(" ")[1];
    }

    static String classes() throws IOException {
        byte[] file = blank();
        return keptAndDropped(() -> new Definer().define(file));
    }

    /** It inherits hundreds of methods. */
    public abstract static class Large extends java.math.BigDecimal implements java.sql.ResultSet, java.sql.DatabaseMetaData {
        Large() { super(0); }
    }

    static String largeClasses() throws IOException {
        byte[] file = Confined.class.getResourceAsStream("Confined$Large.class").readAllBytes();
        return keptAndDropped(() -> new Definer().define(file));
    }

    static String loaders() { return keptAndDropped(() -> new Definer().search()); }

    /** javac does not know Android's loaders. */
    static <T> ClassLoader loader(String kind, Class<T> type, T source) throws Exception {
        try {
            Class<?> loader = Class.forName("dalvik.system." + kind + "ClassLoader");
            return (ClassLoader) loader.getConstructor(type, ClassLoader.class).newInstance(source, null);
        } catch (java.lang.reflect.InvocationTargetException thrown) {
            if (thrown.getCause() instanceof Error error) throw error;
            throw (Exception) thrown.getCause();
        }
    }

    static String dexFiles() throws Exception {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(Path.of("granted/blank.dex")));
        return keptAndDropped(() -> loader("InMemoryDex", ByteBuffer.class, file));
    }

    static String permanentClasses() throws IOException {
        byte[] file = blank();
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        return most(100_000, () -> lookup.defineHiddenClass(file, true, MethodHandles.Lookup.ClassOption.STRONG)).split(" ")[1];
    }

    static String dexFromFile() throws Exception {
        return loader("Path", String.class, "granted/blank.dex").loadClass("Confined$Blank").getName() + " "
                + outcome(() -> loader("Path", String.class, "app.apk:private/note"));
    }

    static String saves() throws Exception {
        return outcome(() -> loader("InMemoryDex", ByteBuffer.class, ByteBuffer.allocate(9)));
    }

    static int hot() {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += Integer.toString(i).length();
        return sum;
    }

    static int waits() throws Exception {
        Thread other = new Thread(LockSupport::park);
        other.setDaemon(true);
        other.start();
        System.out.println(hot());
        return System.in.read();
    }
}
