package dalvik.run.crypto;

import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;

public final class PaddedFlow extends BlockFlow {
    private final Padding padding;
    private final boolean encrypting;
    private final boolean holdsFullUnit;

    /** Decryption must hold a full unit back, as it may be the last. A provider that is not eager does so both ways. */
    public PaddedFlow(Blocks blocks, int unit, Padding padding, boolean encrypting, boolean isEager) {
        super(blocks, unit);
        this.padding = padding;
        this.encrypting = encrypting;
        holdsFullUnit = !encrypting || !isEager;
    }

    @Override
    protected int toHold(int total) {
        return holdsFullUnit && total > 0 && total % unit == 0 ? unit : total % unit;
    }

    @Override
    public int finalSize(int length) {
        int total = held + length;
        return total % unit == 0 && !encrypting ? total : total - total % unit + unit;
    }

    @Override
    protected byte[] last() throws IllegalBlockSizeException, BadPaddingException {
        if (encrypting) {
            byte[] tail = Arrays.copyOf(buffer, finalSize(0));
            padding.fill(tail, held);
            return blocks.process(tail);
        }
        if (held != unit) {
            throw new IllegalBlockSizeException("last block incomplete in decryption");
        }
        byte[] tail = blocks.process(Arrays.copyOf(buffer, unit));
        int count = padding.count(tail);
        if (count < 0) {
            throw new BadPaddingException("pad block corrupted");
        }
        return Arrays.copyOf(tail, unit - count);
    }
}
