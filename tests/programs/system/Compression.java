// Inflater, Deflater and the checksums, on arrays and direct buffers.
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.*;

public class Compression {
    static final byte[] TEXT = "the quick brown fox jumps over the lazy dog; ".repeat(200).getBytes();

    public static void main(String[] args) throws Exception {
        for (Checksum sum : new Checksum[] {new CRC32(), new Adler32()}) {
            sum.update(TEXT[0]);
            sum.update(TEXT, 1, 99);
            sum.update(ByteBuffer.allocateDirect(TEXT.length).put(TEXT).position(100));
            show("checksum", sum.getValue());
        }

        byte[] dictionary = "the lazy dog".getBytes();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        deflater.setDictionary(dictionary);
        deflater.setInput(TEXT, 0, 1000);
        ByteBuffer packed = ByteBuffer.allocateDirect(10_000);
        deflater.deflate(packed, Deflater.SYNC_FLUSH);
        deflater.setLevel(Deflater.NO_COMPRESSION);
        deflater.deflate(packed);
        deflater.setInput(ByteBuffer.allocateDirect(TEXT.length).put(TEXT).position(1000));
        deflater.finish();
        while (!deflater.finished()) {
            deflater.deflate(packed);
        }
        show("deflated", deflater.getBytesRead() + " " + (packed.position() > 8000) + " " + deflater.getAdler());
        deflater.end();

        Inflater inflater = new Inflater();
        inflater.setInput(packed.flip());
        byte[] unpacked = new byte[TEXT.length];
        show("stops for the dictionary", inflater.inflate(unpacked) + " " + inflater.needsDictionary());
        fails("wrong dictionary", () -> inflater.setDictionary(TEXT));
        inflater.setDictionary(dictionary);
        show("inflated", inflater.inflate(unpacked) + " " + inflater.finished() + " " + Arrays.equals(TEXT, unpacked));
        inflater.reset();
        inflater.setInput(TEXT);
        try {
            inflater.inflate(unpacked);
        } catch (DataFormatException e) {
            show("damaged", e.getMessage() + " " + inflater.getBytesRead());
        }
        fails("bad level", () -> new Deflater(17));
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
