import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** Bytes and hash chains: compresses text by references to earlier text. */
class Packer implements Workload {
    private static final int WINDOW = 1 << 15, SHORTEST = 4, LONGEST = 127, TRIES = 12;
    private final byte[] text;

    Packer(int size) {
        text = new Dice().prose(2000 * size).getBytes();
    }

    public long run() {
        int[] latest = new int[1 << 14], previous = new int[WINDOW];
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (int at = 1; at < text.length - LONGEST; ) {
            int length = 0, distance = 0, candidate = latest[hash(at)];
            for (int tries = 0; tries < TRIES && candidate > 0 && at - candidate < WINDOW; tries++) {
                int common = commonLength(candidate, at);
                if (common > length) {
                    length = common;
                    distance = at - candidate;
                }
                candidate = previous[candidate % WINDOW];
            }
            if (length < SHORTEST) {
                length = 1;
                packed.write(text[at]);
            } else {
                packed.write(0x80 | length);
                packed.write(distance >> 8);
                packed.write(distance);
            }
            for (; length > 0; length--, at++) {
                previous[at % WINDOW] = latest[hash(at)];
                latest[hash(at)] = at;
            }
        }
        return Arrays.hashCode(packed.toByteArray());
    }

    private int hash(int at) {
        return (text[at] << 16 | text[at + 1] << 8 | text[at + 2]) * 0x9e3779b1 >>> 18;
    }

    private int commonLength(int earlier, int later) {
        int length = 0;
        while (length < LONGEST - 3 && text[earlier + length] == text[later + length]) {
            length++;
        }
        return length;
    }
}
