import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

/** Each way to write where the kernel would answer with a signal. Files may have 4096 bytes, and nobody reads the output. */
public class Writes {
    interface Write { void run() throws IOException; }

    static void mustFail(Write write) {
        try {
            write.run();
        } catch (IOException expected) {
            return;
        }
        throw new AssertionError();
    }

    public static void run() throws IOException {
        mustFail(() -> new FileOutputStream(FileDescriptor.out).write(1));
        Pipe pipe = Pipe.open();
        pipe.source().close();
        mustFail(() -> pipe.sink().write(ByteBuffer.allocate(1)));
        mustFail(() -> pipe.sink().write(new ByteBuffer[] {ByteBuffer.allocate(1)}));

        RandomAccessFile file = new RandomAccessFile("file", "rw");
        FileChannel channel = file.getChannel(), large = FileChannel.open(Path.of("large"));
        mustFail(() -> file.write(new byte[8192]));
        mustFail(() -> file.setLength(8192));
        mustFail(() -> channel.write(ByteBuffer.allocate(1), 8192));
        mustFail(() -> channel.map(FileChannel.MapMode.READ_WRITE, 0, 8192));
        mustFail(() -> large.transferTo(0, 8192, channel));
        mustFail(() -> Files.copy(Path.of("large"), Path.of("copy")));
    }

    /** With the host's standard output closed. */
    public static void printWhileOpen() throws IOException {
        try (OutputStream file = new FileOutputStream("file")) {
            System.out.println("text");
            if (!System.out.checkError() || new File("file").length() != 0) throw new AssertionError();
        }
    }
}
