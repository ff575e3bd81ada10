// Each access to a part of a mapped file that is gone throws InternalError, and the part works once it is back.
import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel.MapMode;
import java.util.zip.CRC32;

public class MappedFileCutShort {
    static final int SIZE = 1 << 16;
    static long total;

    static String attempt(Runnable access) {
        try {
            access.run();
            // The error may come at any later call.
            Thread.yield();
            return "fine";
        } catch (InternalError fault) {
            return "fault";
        }
    }

    static void sum(MappedByteBuffer view) {
        for (int at = 0; at < SIZE; at += 8) total += view.getLong(at);
    }

    public static void main(String[] args) throws Exception {
        for (MapMode mode : new MapMode[] {MapMode.READ_WRITE, MapMode.PRIVATE}) {
            try (RandomAccessFile file = new RandomAccessFile(mode.toString(), "rw")) {
                MappedByteBuffer view = file.getChannel().map(mode, 0, SIZE);
                view.put(5, (byte) 7);
                for (int round = 0; round < 20; round++) sum(view);
                file.setLength(4096);
                Runnable[] accesses = {
                    () -> total += view.get(40_000),
                    () -> total += view.get(40_000),
                    () -> view.putInt(20_000, 1),
                    () -> sum(view),
                    () -> view.get(0, new byte[SIZE]),
                    () -> new CRC32().update(view.duplicate()),
                    () -> total += view.get(5),
                };
                for (Runnable access : accesses) System.out.print(attempt(access) + " ");
                file.seek(40_000);
                file.write(9);
                System.out.println(view.get(5) + " " + view.get(40_000));
            }
        }
    }
}
