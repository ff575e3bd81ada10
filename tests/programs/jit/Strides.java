// Loops that read every second or fourth element, up to the very end of an array, and in place.
import java.util.Arrays;
import java.util.Random;

public class Strides {
    static void mix(int[] bus, short[] samples, short[] gains, int count) {
        for (int i = 0; i < count; i++) bus[i] += samples[2 * i] * gains[2 * i] + gains[2 * i + 1] * samples[2 * i + 1];
    }

    static void crossed(int[] bus, short[] samples, short[] gains, int count) {
        for (int i = 0; i < count; i++) bus[i] += samples[2 * i] * gains[2 * i + 1] + samples[2 * i + 1] * gains[2 * i];
    }

    static void grey(byte[] to, byte[] pixels, int count) {
        for (int i = 0; i < count; i++) {
            to[i] = (byte) ((pixels[4 * i] & 255) * 77 + (pixels[4 * i + 1] & 255) * 150 + pixels[4 * i + 2] * 29 >> 8);
        }
    }

    static void powers(float[] to, float[] complex, int count) {
        for (int i = 0; i < count; i++) to[i] = complex[2 * i] * complex[2 * i] - complex[2 * i + 1];
    }

    static int evens(byte[] bytes, char[] chars, int length) {
        int sum = 0;
        for (int i = 0; i < length; i += 2) sum += bytes[i] * 3 ^ chars[i];
        return sum;
    }

    static void fourths(int[] to, short[] from, int count) {
        for (int i = 0; i < count; i++) to[i] ^= from[4 * i + 1] - from[4 * i + 3];
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        long total = 0;
        for (int round = 0; round < 400; round++) {
            int count = 60 + round % 37;
            int[] bus = new int[count];
            short[] samples = new short[4 * count], gains = new short[2 * count];
            byte[] pixels = new byte[4 * count - 1], grey = new byte[count];
            char[] chars = new char[2 * count - 1];
            float[] complex = new float[2 * count], powers = new float[count];
            random.nextBytes(pixels);
            for (int i = 0; i < samples.length; i++) samples[i] = i % 16 < 2 ? Short.MIN_VALUE : (short) random.nextInt();
            for (int i = 0; i < gains.length; i++) gains[i] = i % 32 < 2 ? Short.MIN_VALUE : (short) random.nextInt();
            for (int i = 0; i < chars.length; i++) chars[i] = (char) random.nextInt();
            for (int i = 0; i < complex.length; i++) complex[i] = random.nextFloat();
            mix(bus, samples, gains, count);
            crossed(bus, samples, gains, count);
            fourths(bus, samples, count);
            grey(round % 5 == 0 ? pixels : grey, pixels, count);
            powers(round % 5 == 0 ? complex : powers, complex, count);
            total = total * 31 + evens(pixels, chars, chars.length) + Arrays.hashCode(bus) + Arrays.hashCode(grey)
                + Arrays.hashCode(pixels) + Arrays.hashCode(powers) + Arrays.hashCode(complex);
        }
        System.out.println(total);
    }
}
