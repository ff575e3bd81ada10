// What ordinary C becomes: loops, calls, tables, vectorized code, atomics, and code written at run time.

#include "checks.h"

static int ascending(int a, int b) {
    return a < b;
}

static int by_low_byte(int a, int b) {
    return (a & 255) < (b & 255) || ((a & 255) == (b & 255) && a > b);
}

static void sort(int *items, int count, int (*volatile before)(int, int)) {
    if (count < 2) {
        return;
    }
    int split = 0;
    for (int i = 0; i < count; i++) {
        if (i == count - 1 || before(items[i], items[count - 1])) {
            int item = items[i];
            items[i] = items[split];
            items[split++] = item;
        }
    }
    sort(items, split - 1, before);
    sort(items + split, count - split, before);
}

static void sorting(void) {
    static int items[1500];
    randomize(items, sizeof items);
    sort(items, COUNT(items), by_low_byte);
    report("sort", items, sizeof items);
    sort(items, COUNT(items), ascending);
    report("sort again", items, sizeof items);
}

static void bytecode(void) {
    long r[8];
    randomize(r, sizeof r);
    for (int step = 0; step < 6000; step++) {
        u64 word = next();
        long *d = &r[word & 7], n = r[word >> 3 & 7], m = (long)next() >> (word >> 6 & 63);
        switch (word >> 20 & 15) {
            case 0: *d = m ? (u64)n / m : 0; break;
            case 1: *d ^= (int)m > 0 ? (int)n % (int)m : m; break;
            case 2: *d = (u64)n << (m & 63) | (u64)n >> (-m & 63); break;
            case 3: *d = (__int128)n * m >> 64; break;
            case 4: *d ^= __builtin_clzl(m | 1) + __builtin_ctzl(n | 1L << 62) + __builtin_popcountl(n); break;
            case 5: *d = __builtin_bswap64(n) ^ __builtin_bitreverse32(m); break;
            case 6: *d ^= n > m && (n & 1) && m != 7 ? (short)n : (u8)m; break;
            case 7: *d ^= __builtin_add_overflow(n, m, &n) + 2 * __builtin_mul_overflow(n, m, &m); break;
            case 8: *d = (*d & ~0xff00) | (n >> 13 & 255) << 8; break;
            default: *d = (u64)n * 3 + m;
        }
    }
    report("bytecode", r, sizeof r);
}

static void long_multiplication(void) {
    static u64 a[48], b[48], product[96];
    randomize(a, sizeof a);
    randomize(b, sizeof b);
    for (int i = 0; i < COUNT(a); i++) {
        unsigned __int128 carry = 0;
        for (int j = 0; j < COUNT(b); j++) {
            carry += (unsigned __int128)a[i] * b[j] + product[i + j];
            product[i + j] = carry;
            carry >>= 64;
        }
        product[i + COUNT(b)] = carry;
    }
    report("product", product, sizeof product);
}

static void pixels(void) {
    static u8 rgb[3 * 2000], gray[2000];
    static short sound[2000];
    static int sums[3];
    randomize(rgb, sizeof rgb);
    randomize(sound, sizeof sound);
    for (int i = 0; i < COUNT(gray); i++) {
        gray[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2] + 128) >> 8;
    }
    for (int i = 0; i < COUNT(gray); i++) {
        int louder = sound[i] * 3 / 2 + gray[i];
        sound[i] = louder > 32767 ? 32767 : louder < -32768 ? -32768 : louder;
        sums[0] += gray[i] > rgb[i] ? gray[i] - rgb[i] : rgb[i] - gray[i];
        sums[1] = sound[i] > sums[1] && sound[i] < 30000 ? sound[i] : sums[1];
        sums[2] += gray[i] * rgb[i];
    }
    report("sound", sound, sizeof sound);
    report("sums", sums, sizeof sums);
}

static void numbers(void) {
    static float wave[600];
    static double orbit[600];
    static long rounded[600];
    double x = 0.3, fading = 1e-290;
    for (int i = 0; i < COUNT(orbit); i++) {
        x = 3.91 * x * (1 - x);
        fading *= x;
        orbit[i] = i % 50 ? __builtin_sqrt(x) / (i - 299.5) : fading;
        wave[i] = (short)next() / 7.0f;
    }
    for (int i = 0; i < COUNT(wave); i++) {
        wave[i] = __builtin_fmaxf(wave[i] * 0.3f + (float)orbit[i], -900);
        rounded[i] = (long)__builtin_floor(orbit[i] * 1e9) + (int)__builtin_roundf(wave[i]);
    }
    report("orbit", orbit, sizeof orbit);
    report("wave", wave, sizeof wave);
    report("rounded", rounded, sizeof rounded);
}

static void atomics(void) {
    static struct {
        unsigned __int128 pair;
        u64 word;
        u16 half;
        u8 byte;
    } shared;
    for (int i = 0; i < 300; i++) {
        u64 seen = __atomic_fetch_add(&shared.word, next(), __ATOMIC_SEQ_CST);
        __atomic_fetch_xor(&shared.half, seen, __ATOMIC_RELAXED);
        __atomic_store_n(&shared.byte, __atomic_load_n(&shared.half, __ATOMIC_ACQUIRE), __ATOMIC_RELEASE);
        __sync_val_compare_and_swap(&shared.pair, shared.pair + (i % 3 == 0), (shared.pair << 40) + seen);
    }
    report("atomics", &shared, sizeof shared);
}

// Each version of the function runs long enough to be compiled.
static void rewriting(void) {
    u32 *code = map(0, 4096, 7);
    u64 total = 0;
    for (u32 version = 1; version < 9; version++) {
        code[0] = 0x91000000 | version << 10;  // add x0, x0, #version
        code[1] = 0xd65f03c0;                  // ret
        __asm__ volatile("dc cvau, %0; dsb ish; ic ivau, %0; dsb ish; isb" : : "r"(code) : "memory");
        for (int i = 0; i < 100; i++) {
            total = ((u64(*)(u64))code)(total * 3);
        }
    }
    report("rewriting", &total, sizeof total);
}

int main(void) {
    sorting();
    bytecode();
    long_multiplication();
    pixels();
    numbers();
    atomics();
    rewriting();
    return 0;
}
