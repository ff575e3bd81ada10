// The memory-hard core of scrypt (RFC 7914's ROMix), with N = 16384 and r = 8.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 16384, R = 8, WORDS = 32 * R, REPEATS = 8 };

#define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))
#define QUARTER(a, b, c, d)          \
    x[b] ^= ROTATE(x[a] + x[d], 7);  \
    x[c] ^= ROTATE(x[b] + x[a], 9);  \
    x[d] ^= ROTATE(x[c] + x[b], 13); \
    x[a] ^= ROTATE(x[d] + x[c], 18)

static void salsa20_8(uint32_t *block) {
    uint32_t x[16];
    memcpy(x, block, sizeof x);
    for (int round = 0; round < 8; round += 2) {
        QUARTER(0, 4, 8, 12);
        QUARTER(5, 9, 13, 1);
        QUARTER(10, 14, 2, 6);
        QUARTER(15, 3, 7, 11);
        QUARTER(0, 1, 2, 3);
        QUARTER(5, 6, 7, 4);
        QUARTER(10, 11, 8, 9);
        QUARTER(15, 12, 13, 14);
    }
    for (int i = 0; i < 16; i++) {
        block[i] += x[i];
    }
}

static void xor_into(uint32_t *to, const uint32_t *from, int words) {
    for (int i = 0; i < words; i++) {
        to[i] ^= from[i];
    }
}

static void block_mix(uint32_t *blocks) {
    uint32_t x[16], mixed[WORDS];
    memcpy(x, blocks + WORDS - 16, sizeof x);
    for (int i = 0; i < 2 * R; i++) {
        xor_into(x, blocks + 16 * i, 16);
        salsa20_8(x);
        memcpy(mixed + 16 * (i / 2 + i % 2 * R), x, sizeof x);
    }
    memcpy(blocks, mixed, sizeof mixed);
}

int main(void) {
    uint32_t x[WORDS] = {1}, *table = malloc(N * sizeof x);
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        for (int i = 0; i < N; i++) {
            memcpy(table + i * WORDS, x, sizeof x);
            block_mix(x);
        }
        for (int i = 0; i < N; i++) {
            xor_into(x, table + x[WORDS - 16] % N * WORDS, WORDS);
            block_mix(x);
        }
    }
    printf("%08x\n", x[0]);
    return 0;
}
