package java.util.zip;

/** What a byte adds to a CRC-32, with the inversions before and after each step worked in. */
final class Crc32Steps {
    private static final int POLYNOMIAL = 0xedb88320;
    static final int[] BY_BYTE = new int[256];

    static {
        for (int b = 0; b < BY_BYTE.length; b++) {
            int remainder = ~b;
            for (int bit = 0; bit < 8; bit++) {
                remainder = remainder >>> 1 ^ -(remainder & 1) & POLYNOMIAL;
            }
            BY_BYTE[b] = ~remainder;
        }
    }
}
