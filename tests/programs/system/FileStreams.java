// The streams and File of java.io, on a folder of its own.
import java.io.*;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;

public class FileStreams {
    public static void main(String[] args) throws Exception {
        File folder = Files.createTempDirectory("streams").toFile().getCanonicalFile();
        File file = new File(folder, "data");
        byte[] data = new byte[700_000];
        new Random(1).nextBytes(data);
        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write(data, 0, data.length - 1);
            out.getFD().sync();
            fails("out of bounds", () -> out.write(data, 1, data.length));
        }
        try (FileOutputStream out = new FileOutputStream(file, true)) {
            out.write(data[data.length - 1]);
        }
        FileInputStream in = new FileInputStream(file);
        byte[] copy = new byte[data.length + 5];
        show("one read", in.available() + " " + in.read(copy) + " " + in.read() + " " + in.read(copy, 0, 0));
        show("same", Arrays.equals(data, Arrays.copyOf(copy, data.length)));
        show("skip back", in.skip(-10) + " " + in.readAllBytes().length);
        in.close();
        in.close();
        fails("closed", in::read);

        try (RandomAccessFile random = new RandomAccessFile(file, "rw")) {
            random.seek(8);
            random.writeLong(42);
            random.seek(8);
            show("random", random.readLong() + " " + random.getFilePointer());
            random.setLength(4);
            show("cut", random.length() + " " + random.getFilePointer() + " " + random.read());
        }
        for (File bad : new File[] {folder, new File(folder, "absent")}) {
            try {
                new FileInputStream(bad).close();
            } catch (FileNotFoundException e) {
                show("not found", e.getMessage().replace(folder.getPath(), ""));
            }
        }

        File moved = new File(folder, "moved");
        show("create", file.createNewFile() + " " + file.renameTo(moved) + " " + file.createNewFile());
        show("time", moved.setLastModified(1_234_567) + " " + moved.lastModified());
        show("execute", moved.canExecute() + " " + moved.setExecutable(true) + " " + moved.canExecute());
        show("canonical", new File(folder, "no/./such/../../moved").getCanonicalFile().equals(moved));
        show("kinds", folder.isDirectory() + " " + moved.isFile() + " " + folder.list().length + " " + moved.list());
        show("space", folder.getTotalSpace() >= folder.getFreeSpace() && folder.getTotalSpace() > 0);
        show("delete", folder.delete() + " " + moved.delete() + " " + file.delete() + " " + folder.delete());

        File zones = new File(System.getProperty("java.home"), "lib/tzdb.dat");
        show("home", zones.isFile() + " " + (Files.readAllBytes(zones.toPath()).length == zones.length()));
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
