package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.BlockFlow;
import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Bytes;
import java.util.Arrays;
import javax.crypto.IllegalBlockSizeException;

/** Cipher text stealing, in the variant that always swaps the last two blocks. */
final class StealingFlow extends BlockFlow {
    private final Blocks unchained;
    private final boolean encrypting;

    StealingFlow(Blocks blocks, Blocks unchained, int block, boolean encrypting) {
        super(blocks, block);
        this.unchained = unchained;
        this.encrypting = encrypting;
    }

    @Override
    protected int toHold(int total) {
        return total <= 2 * unit ? total : unit + (total - 1) % unit + 1;
    }

    @Override
    protected byte[] last() throws IllegalBlockSizeException {
        if (held < unit) {
            throw new IllegalBlockSizeException("need at least one block of input for CTS");
        }
        byte[] whole = Arrays.copyOf(buffer, unit);
        byte[] part = Arrays.copyOfRange(buffer, unit, held);
        if (part.length == 0) {
            return blocks.process(whole);
        } else if (encrypting) {
            byte[] robbed = blocks.process(whole);
            return Bytes.join(unchained.process(Bytes.xor(robbed.clone(), part)), Arrays.copyOf(robbed, part.length));
        }
        byte[] robbed = unchained.process(whole);
        byte[] end = Bytes.xor(part.clone(), robbed);
        System.arraycopy(part, 0, robbed, 0, part.length);
        return Bytes.join(blocks.process(robbed), end);
    }
}
