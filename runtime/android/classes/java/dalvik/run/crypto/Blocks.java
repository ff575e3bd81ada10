package dalvik.run.crypto;

/** A keyed cipher in some mode, with no buffer and no padding. */
public interface Blocks {
    /** The length is a multiple of the mode's unit, and the two ranges do not overlap. */
    void process(byte[] in, int from, int length, byte[] out, int to);

    /** Goes back to the start of a message. */
    void reset();

    default byte[] process(byte[] in) {
        byte[] out = new byte[in.length];
        process(in, 0, in.length, out, 0);
        return out;
    }
}
