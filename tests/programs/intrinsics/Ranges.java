import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** What works on a whole range, at the lengths around each vector's, in arrays and in direct buffers. */
public class Ranges {
    static final Random RANDOM = new Random(11);
    static final byte[] NOISE = new byte[8000];
    static long hash;

    static void note(long value) {
        hash = 31 * hash + value;
    }

    static void report(String subject) {
        System.out.println(subject + " " + hash);
        hash = 0;
    }

    public static void main(String[] args) throws Exception {
        RANDOM.nextBytes(NOISE);
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(NOISE.length), ByteBuffer.allocateDirect(NOISE.length))) {
            for (Checksum sum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
                checksum(sum, buffer.clear().put(NOISE));
            }
            for (int count = 0; count < 150; count++) {
                swap(buffer.clear().put(NOISE).position(count % 9), count);
            }
            report("swapped copies");
        }
        for (int length = 0; length < 300; length++) {
            arrays(length);
        }
        report("arrays");
        for (int length = 0; length < 200; length++) {
            strings(length, 'a', 'b');
            strings(length, 'a', '\u017e');
            strings(length, '\u0161', '\u00ff');
        }
        report("strings");
        for (int length : new int[] {31, 32, 33, 1000, 5000, 140_000}) {
            sort(length);
        }
        report("sorts");
        for (int i = 0; i < 300; i++) {
            Wide copy = (i < 200 ? new Wide() : new Wider()).changed(i).copy();
            note(copy.a + copy.z + copy.name.length() + copy.flag + (copy instanceof Wider wider ? wider.more : 0));
        }
        Base[] kinds = {new Bare(), new Full(), new Refusing()};
        for (int i = 0; i < 30_000; i++) {
            try {
                Base copy = kinds[i % 500 == 499 ? 2 : i % 2].copy();
                if (copy instanceof Full full) {
                    note(full.text.length() + full.number++);
                    full.text = "text " + i;
                    kinds[1] = full;
                }
                note(copy.getClass().getName().length());
            } catch (CloneNotSupportedException refused) {
                note(refused.getMessage().length());
            }
        }
        report("clones");
    }

    static void checksum(Checksum sum, ByteBuffer buffer) {
        for (int i = 0; i < 200; i++) {
            sum.update(buffer.clear().put(i + 1, (byte) i).position(i).limit(i + (i % 50 == 0 ? 7000 : 5 * i)));
            sum.update(NOISE[i]);
            sum.update(-1);
            note(sum.getValue());
        }
        report(sum.getClass().getSimpleName());
    }

    static void swap(ByteBuffer buffer, int count) {
        short[] shorts = new short[count];
        float[] floats = new float[count];
        long[] longs = new long[count];
        buffer.asShortBuffer().get(shorts).put(shorts);
        buffer.asLongBuffer().get(longs).put(longs);
        Arrays.fill(floats, count / 7f);
        buffer.asFloatBuffer().put(floats);
        // The two views overlap.
        var little = buffer.duplicate().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        buffer.asIntBuffer().position(count % 5).put(little.position(2).limit(2 + count));
        note(Arrays.hashCode(shorts) + Arrays.hashCode(longs));
        note(buffer.limit(20 * count + 9).hashCode());
        ByteBuffer twin = ByteBuffer.allocate(buffer.remaining()).put(buffer.duplicate()).flip();
        note(buffer.mismatch(twin));
        note(count == 0 ? 0 : buffer.mismatch(twin.put(11 * count, (byte) ~twin.get(11 * count))));
    }

    static void arrays(int length) {
        int[] ints = RANDOM.ints(length).toArray(), other = ints.clone();
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) {
            chars[i] = (char) ints[i];
        }
        note(Arrays.hashCode(ints) + Arrays.hashCode(chars) + Arrays.hashCode(Arrays.copyOf(NOISE, length)));
        if (length > 0) {
            other[RANDOM.nextInt(length)]++;
        }
        note(Arrays.mismatch(ints, other) + Arrays.hashCode(length < 250 ? other : null));
    }

    static void strings(int length, char usual, char odd) {
        char[] chars = String.valueOf(usual).repeat(length + 1).toCharArray();
        String plain = new String(chars, 0, length);
        int place = RANDOM.nextInt(length + 1);
        chars[place] = odd;
        String marked = new String(chars);
        note(marked.hashCode() + 3 * plain.compareTo(marked) + 7 * marked.compareTo(plain));
        for (int from : new int[] {Integer.MIN_VALUE, -1, 0, place - 1, place, place + 1, length, Integer.MAX_VALUE}) {
            note(marked.lastIndexOf(odd, from) + 3 * marked.lastIndexOf(usual, from) + 7 * plain.lastIndexOf(odd, from));
            note(marked.startsWith(plain.substring(length / 2), from) ? 1 : 0);
            note(marked.regionMatches(from, marked, place + 1, length / 3) ? 1 : 0);
            note(plain.regionMatches(1, marked, 0, from) ? 1 : 0);
        }
        note(new StringBuilder("x").append(chars).append(chars, 0, place).toString().hashCode());
        note(marked.endsWith(marked.substring(place / 2)) ? marked.lastIndexOf(0x10000 + odd) : 5);
    }

    static void sort(int length) {
        double[] special = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -Double.MIN_VALUE};
        int[] ints = RANDOM.ints(length).toArray();
        long[] longs = RANDOM.longs(length).toArray();
        double[] doubles = RANDOM.doubles(length, -1, 1).map(x -> x > 0.8 ? special[RANDOM.nextInt(6)] : x).toArray();
        float[] floats = new float[length];
        for (int i = 0; i < length; i++) {
            floats[i] = (float) doubles[i];
        }
        Arrays.sort(ints, 1, length - 1);
        Arrays.parallelSort(longs);
        Arrays.sort(doubles);
        Arrays.sort(floats);
        note(Arrays.hashCode(ints) + Arrays.hashCode(longs) + Arrays.hashCode(doubles) + Arrays.hashCode(floats));
    }

    abstract static class Base {
        Base copy() throws CloneNotSupportedException {
            return (Base) clone();
        }
    }

    static class Bare extends Base implements Cloneable {}

    static class Full extends Bare {
        long number;
        String text = "";
    }

    static class Refusing extends Base {}

    static class Wide implements Cloneable {
        long a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z;
        String name;
        byte flag;

        Wide changed(int number) {
            a = number;
            z = -3 * number;
            name = "wide " + number;
            flag = (byte) number;
            return this;
        }

        Wide copy() throws CloneNotSupportedException {
            return (Wide) clone();
        }
    }

    static class Wider extends Wide {
        int more = 99;
    }
}
