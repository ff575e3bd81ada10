import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;

/** Buffers, arrays and clones, a whole one at a time. */
class Buffers extends Probes {
    private static final int COUNT = 1024;
    private final byte[] bytes = bytes(COUNT), sameBytes = bytes.clone();
    private final int[] ints = random.ints(COUNT).toArray(), sameInts = ints.clone();
    private final long[] longs = random.longs(COUNT).toArray();
    private final double[] doubles = random.doubles(COUNT).toArray(), sameDoubles = doubles.clone();
    private final short[] shorts = new short[COUNT];
    private final char[] chars = new char[COUNT];
    private final Object[] objects = Arrays.stream(ints).boxed().toArray(), spare = new Object[COUNT];

    static class Small implements Cloneable {
        int number = 3;
        Object name = "small";

        Small copy() throws CloneNotSupportedException {
            return (Small) clone();
        }
    }

    static class Wide extends Small {
        long a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z;
    }

    static class Wider extends Wide {
        Object left, right;
    }

    Buffers() {
        buffer("heap", ByteBuffer.allocate(8 * COUNT));
        buffer("direct", ByteBuffer.allocateDirect(8 * COUNT));
        add("fill bytes", n -> { byte[] all = keep(new byte[COUNT]); Arrays.fill(all, (byte) n); return all[9]; });
        add("fill objects", n -> { Arrays.fill(spare, objects[n & 63]); return spare[9].hashCode(); });
        add("equals bytes", n -> Arrays.equals(bytes, sameBytes) ? 1 : 0);
        add("equals doubles", n -> Arrays.equals(doubles, sameDoubles) ? 1 : 0);
        add("compare ints", n -> Arrays.compare(ints, sameInts));
        add("hash bytes", n -> Arrays.hashCode(bytes));
        add("hash chars", n -> Arrays.hashCode(chars));
        add("hash ints", n -> Arrays.hashCode(ints));
        add("sort ints", n -> { int[] copy = ints.clone(); Arrays.sort(copy); return copy[n & 63]; });
        add("sort doubles", n -> { double[] copy = doubles.clone(); Arrays.sort(copy); return (long) (1e9 * copy[n & 63]); });
        add("copy objects", n -> { System.arraycopy(objects, 0, spare, 0, COUNT); return spare[n & 63].hashCode(); });
        add("copy objects, checked", n -> keep(Arrays.copyOf(objects, COUNT, Integer[].class))[n & 63]);
        add("clone longs", n -> keep(longs.clone())[n & 63]);
        add("new matrix", n -> keep(new int[8][4 + (n & 7)])[7].length);
        Small[] shapes = {new Small(), new Wide(), new Wider()};
        add("clone, 3 classes", n -> keep(shapes[n % 3].copy()).number);
        var list = new java.util.ArrayList<>(Arrays.asList(objects).subList(0, 8));
        add("clone a list", n -> keep(list.clone()).hashCode());
        BitSet bits = BitSet.valueOf(longs);
        add("count bits", n -> bits.cardinality());
    }

    private void buffer(String kind, ByteBuffer big) {
        ByteBuffer little = big.duplicate().order(ByteOrder.LITTLE_ENDIAN), twin = big.duplicate();
        add(kind + ", swap shorts", n -> big.asShortBuffer().put(shorts).flip().get(shorts).position());
        add(kind + ", swap ints", n -> big.asIntBuffer().put(ints).flip().get(ints).position() + little.getInt(8));
        add(kind + ", swap longs", n -> big.asLongBuffer().put(longs).flip().get(longs).position() + little.getLong(8));
        add(kind + ", copy ints", n -> little.asIntBuffer().put(ints).flip().get(ints).position());
        add(kind + ", mismatch", n -> big.mismatch(twin));
        add(kind + ", put and get", n -> {
            long sum = 0;
            for (int number : ints) {
                twin.putInt(number);
            }
            for (twin.flip(); twin.hasRemaining(); ) {
                sum += twin.getLong();
            }
            return sum + twin.clear().position();
        });
    }
}
