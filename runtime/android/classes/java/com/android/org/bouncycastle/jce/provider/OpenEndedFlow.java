package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.BlockFlow;
import dalvik.run.crypto.Blocks;
import java.util.Arrays;

/** A stream mode with no padding. An update gives only whole units, and the last one may be short. */
final class OpenEndedFlow extends BlockFlow {
    OpenEndedFlow(Blocks blocks, int unit) {
        super(blocks, unit);
    }

    @Override
    protected byte[] last() {
        return Arrays.copyOf(blocks.process(Arrays.copyOf(buffer, unit)), held);
    }
}
