package dalvik.run.crypto;

import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;

/** Cuts a message into the units that a mode takes. By itself it adds no padding, and refuses a last unit that is short. */
public class BlockFlow implements Flow {
    protected final Blocks blocks;
    protected final int unit;
    protected final byte[] buffer;
    protected int held;

    public BlockFlow(Blocks blocks, int unit) {
        this.blocks = blocks;
        this.unit = unit;
        buffer = new byte[2 * unit];
    }

    /** How many of so many bytes must wait for what follows: at most two units. */
    protected int toHold(int total) {
        return total % unit;
    }

    /** Transforms the bytes that were held to the end. */
    protected byte[] last() throws IllegalBlockSizeException, BadPaddingException {
        if (held != 0) {
            throw new IllegalBlockSizeException("data not block size aligned");
        }
        return new byte[0];
    }

    @Override
    public final int updateSize(int length) {
        return held + length - toHold(held + length);
    }

    @Override
    public int finalSize(int length) {
        return held + length;
    }

    @Override
    public final void update(byte[] in, int from, int length, byte[] out, int to) {
        int end = from + length;
        int outEnd = to + updateSize(length);
        for (; to < outEnd && held > 0; to += unit) {
            int lacking = Math.max(0, unit - held);
            System.arraycopy(in, from, buffer, held, lacking);
            from += lacking;
            blocks.process(buffer, 0, unit, out, to);
            held += lacking - unit;
            System.arraycopy(buffer, unit, buffer, 0, held);
        }
        if (to < outEnd) {
            blocks.process(in, from, outEnd - to, out, to);
            from += outEnd - to;
        }
        System.arraycopy(in, from, buffer, held, end - from);
        held += end - from;
    }

    @Override
    public final byte[] finish() throws IllegalBlockSizeException, BadPaddingException {
        try {
            return last();
        } finally {
            held = 0;
            Arrays.fill(buffer, (byte) 0);
            blocks.reset();
        }
    }
}
