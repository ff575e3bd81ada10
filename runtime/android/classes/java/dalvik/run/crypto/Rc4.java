package dalvik.run.crypto;

/** RC4 with a key of any length. The JDK's takes only from 5 to 128 bytes. */
public final class Rc4 implements Blocks {
    private final byte[] key;
    private final byte[] state = new byte[256];
    private int i;
    private int j;

    public Rc4(byte[] key) {
        this.key = key;
        reset();
    }

    @Override
    public void reset() {
        for (int at = 0; at < state.length; at++) {
            state[at] = (byte) at;
        }
        for (int at = 0, other = 0; at < state.length; at++) {
            byte moved = state[at];
            other = other + moved + key[at % key.length] & 0xff;
            state[at] = state[other];
            state[other] = moved;
        }
        i = 0;
        j = 0;
    }

    @Override
    public void process(byte[] in, int from, int length, byte[] out, int to) {
        for (int at = 0; at < length; at++) {
            i = i + 1 & 0xff;
            byte first = state[i];
            j = j + first & 0xff;
            byte second = state[j];
            state[i] = second;
            state[j] = first;
            out[to + at] = (byte) (in[from + at] ^ state[first + second & 0xff]);
        }
    }
}
