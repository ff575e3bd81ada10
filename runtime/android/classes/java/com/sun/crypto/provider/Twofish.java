package com.sun.crypto.provider;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.InvalidKeyException;

/** Twofish, from its authors' paper. A device has it for one password-based cipher, and for the key store {@code UBER}. */
final class Twofish extends SymmetricCipher {
    private static final int ROUNDS = 16;

    /** The permutations q0 and q1, each built from four boxes of 4 bits. */
    private static final int[][] Q = {
        permutation("817d6f320b59eca4", "ecb81235f4a6709d", "ba5e6d90c8f32471", "d7f4126e9b3085ca"),
        permutation("28bdf76e31940ac5", "1e2b4c376da5f908", "4c75169a0ed82b3f", "b951c3de647f208a"),
    };
    /** For each byte of a word, its permutation after the last word of the key, and before each word from the first. */
    private static final int[][] ORDER = {{1, 0, 0, 1, 1}, {0, 0, 1, 1, 0}, {1, 1, 0, 0, 0}, {0, 1, 1, 0, 1}};
    private static final int[][] MDS =
            {{0x01, 0xef, 0x5b, 0x5b}, {0x5b, 0xef, 0xef, 0x01}, {0xef, 0x5b, 0x01, 0xef}, {0xef, 0x01, 0xef, 0x5b}};
    private static final int[][] REED_SOLOMON = {
        {0x01, 0xa4, 0x55, 0x87, 0x5a, 0x58, 0xdb, 0x9e},
        {0xa4, 0x56, 0x82, 0xf3, 0x1e, 0xc6, 0x68, 0xe5},
        {0x02, 0xa1, 0xfc, 0xc1, 0x47, 0xae, 0x3d, 0x19},
        {0xa4, 0x55, 0x87, 0x5a, 0x58, 0xdb, 0x9e, 0x03},
    };

    private final int[] subkeys = new int[8 + 2 * ROUNDS];
    private final int[][] boxes = new int[4][256];

    private static int[] permutation(String... boxes) {
        int[] table = new int[256];
        for (int value = 0; value < table.length; value++) {
            int high = value >> 4;
            int low = value & 15;
            for (int box = 0; box < boxes.length; box += 2) {
                int mixed = (high ^ low >> 1 ^ low << 3 ^ high << 3) & 15;
                high = Character.digit(boxes[box].charAt(high ^ low), 16);
                low = Character.digit(boxes[box + 1].charAt(mixed), 16);
            }
            table[value] = low << 4 | high;
        }
        return table;
    }

    /** A column of a matrix times a byte, in the field with that polynomial. */
    private static int columnTimes(int[][] matrix, int column, int value, int polynomial) {
        int word = 0;
        for (int row = 0; row < 4; row++) {
            for (int factor = matrix[row][column], rest = value; rest != 0; rest >>= 1) {
                word ^= (rest & 1) * factor << 8 * row;
                factor = factor << 1 ^ (factor >> 7) * polynomial;
            }
        }
        return word;
    }

    /** What one byte of its input adds to the function h. */
    private static int partOfH(int position, int value, int[] words) {
        for (int word = words.length - 1; word >= 0; word--) {
            value = Q[ORDER[position][word + 1]][value] ^ words[word] >>> 8 * position & 0xff;
        }
        return columnTimes(MDS, position, Q[ORDER[position][0]][value], 0x169);
    }

    private static int h(int repeated, int[] words) {
        return partOfH(0, repeated, words) ^ partOfH(1, repeated, words) ^ partOfH(2, repeated, words)
                ^ partOfH(3, repeated, words);
    }

    private int g(int word) {
        return boxes[0][word & 0xff] ^ boxes[1][word >>> 8 & 0xff] ^ boxes[2][word >>> 16 & 0xff] ^ boxes[3][word >>> 24];
    }

    private static ByteBuffer words(byte[] bytes, int from) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(from);
    }

    @Override
    int getBlockSize() {
        return 16;
    }

    @Override
    void init(boolean decrypting, String algorithm, byte[] key) throws InvalidKeyException {
        if (key.length != 16 && key.length != 24 && key.length != 32) {
            throw new InvalidKeyException("Key length not 128/192/256 bits.");
        }
        int count = key.length / 8;
        int[] even = new int[count];
        int[] odd = new int[count];
        int[] boxKeys = new int[count];
        ByteBuffer keyWords = words(key, 0);
        for (int i = 0; i < count; i++) {
            even[i] = keyWords.getInt();
            odd[i] = keyWords.getInt();
            for (int column = 0; column < 8; column++) {
                boxKeys[count - 1 - i] ^= columnTimes(REED_SOLOMON, column, key[8 * i + column] & 0xff, 0x14d);
            }
        }
        for (int i = 0; i < subkeys.length; i += 2) {
            int first = h(i, even);
            int second = Integer.rotateLeft(h(i + 1, odd), 8);
            subkeys[i] = first + second;
            subkeys[i + 1] = Integer.rotateLeft(first + 2 * second, 9);
        }
        for (int position = 0; position < 4; position++) {
            for (int value = 0; value < 256; value++) {
                boxes[position][value] = partOfH(position, value, boxKeys);
            }
        }
    }

    @Override
    void encryptBlock(byte[] in, int from, byte[] out, int to) {
        int[] state = whitened(in, from, 0);
        for (int round = 0; round < ROUNDS; round++) {
            int source = 2 * (round & 1);
            int first = g(state[source]);
            int second = g(Integer.rotateLeft(state[source + 1], 8));
            state[2 - source] = Integer.rotateRight(state[2 - source] ^ first + second + subkeys[8 + 2 * round], 1);
            state[3 - source] = Integer.rotateLeft(state[3 - source], 1) ^ first + 2 * second + subkeys[9 + 2 * round];
        }
        writeSwapped(state, 4, out, to);
    }

    @Override
    void decryptBlock(byte[] in, int from, byte[] out, int to) {
        int[] state = whitened(in, from, 4);
        for (int round = ROUNDS - 1; round >= 0; round--) {
            int source = 2 * (~round & 1);
            int first = g(state[source]);
            int second = g(Integer.rotateLeft(state[source + 1], 8));
            state[2 - source] = Integer.rotateLeft(state[2 - source], 1) ^ first + second + subkeys[8 + 2 * round];
            state[3 - source] = Integer.rotateRight(state[3 - source] ^ first + 2 * second + subkeys[9 + 2 * round], 1);
        }
        writeSwapped(state, 0, out, to);
    }

    private int[] whitened(byte[] in, int from, int firstSubkey) {
        ByteBuffer block = words(in, from);
        int[] state = new int[4];
        for (int i = 0; i < 4; i++) {
            state[i] = block.getInt() ^ subkeys[firstSubkey + i];
        }
        return state;
    }

    private void writeSwapped(int[] state, int firstSubkey, byte[] out, int to) {
        ByteBuffer block = words(out, to);
        for (int i = 0; i < 4; i++) {
            block.putInt(state[i ^ 2] ^ subkeys[firstSubkey + i]);
        }
    }
}
