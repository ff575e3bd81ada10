import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Bulk copies of buffers, among single accesses that they must not pass, and clocks in a loop. */
public class RawCopies {
    static long round(ByteBuffer direct, ByteBuffer other, byte[] bytes, int[] ints, int seed) {
        bytes[9] = (byte) seed;
        direct.put(0, bytes);
        long sum = direct.get(9);
        direct.putInt(12, seed * 31);
        other.put(4, direct, 0, 60);
        sum += other.getInt(16) + ints[4];
        other.asIntBuffer().get(ints);
        sum += ints[4] + bytes[17];
        direct.put(1, direct, 0, 40);
        direct.get(0, bytes);
        return sum + bytes[17];
    }

    public static void main(String[] arguments) {
        ByteBuffer direct = ByteBuffer.allocateDirect(64).order(ByteOrder.nativeOrder());
        ByteBuffer other = ByteBuffer.allocateDirect(64).order(ByteOrder.nativeOrder());
        byte[] bytes = new byte[64];
        int[] ints = new int[16];
        long hash = 0;
        for (int i = 0; i < 50_000; i++) {
            hash = hash * 31 + round(direct, other, bytes, ints, i);
        }
        System.out.println(hash);

        long nanoseconds = System.nanoTime(), milliseconds = System.currentTimeMillis();
        while (System.nanoTime() - nanoseconds < 100_000_000 || System.currentTimeMillis() - milliseconds < 100) {
            hash++;
        }
        System.out.println("both clocks moved");
    }
}
