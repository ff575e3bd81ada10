package dalvik.run.crypto;

import java.util.Arrays;

/** The ways to fill a block cipher's last block. Each adds at least one byte. */
public enum Padding {
    PKCS7,
    ZERO_BYTE,
    /** Random bytes and then a count: ISO 10126, and X9.23 as Bouncy Castle writes it. */
    COUNTED,
    ISO_7816,
    /** Trailing bit complement. */
    TBC;

    void fill(byte[] tail, int from) {
        int count = tail.length - from;
        switch (this) {
            case PKCS7 -> Arrays.fill(tail, from, tail.length, (byte) count);
            case ZERO_BYTE -> Arrays.fill(tail, from, tail.length, (byte) 0);
            case COUNTED -> {
                System.arraycopy(Entropy.bytes(count), 0, tail, from, count);
                tail[tail.length - 1] = (byte) count;
            }
            case ISO_7816 -> {
                Arrays.fill(tail, from, tail.length, (byte) 0);
                tail[from] = (byte) 0x80;
            }
            case TBC -> {
                int lastBit = tail[(from == 0 ? tail.length : from) - 1] & 1;
                Arrays.fill(tail, from, tail.length, (byte) (lastBit - 1));
            }
        }
    }

    /** How many bytes of the block are padding, or -1 if it is malformed. */
    int count(byte[] block) {
        int last = block[block.length - 1] & 0xff;
        return switch (this) {
            case PKCS7 -> last != 0 && runAtEnd(block, last) >= last ? last : -1;
            case ZERO_BYTE -> runAtEnd(block, 0);
            case COUNTED -> last <= block.length ? last : -1;
            case ISO_7816 -> {
                int count = runAtEnd(block, 0) + 1;
                yield count <= block.length && block[block.length - count] == (byte) 0x80 ? count : -1;
            }
            case TBC -> runAtEnd(block, last);
        };
    }

    private static int runAtEnd(byte[] block, int value) {
        int start = block.length;
        while (start > 0 && block[start - 1] == (byte) value) {
            start--;
        }
        return block.length - start;
    }
}
