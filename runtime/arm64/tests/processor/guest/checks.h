// Input for a program, and a digest of its results.

#include "linux.h"

#define COUNT(array) (int)(sizeof array / sizeof array[0])

static u64 seed = 1;

static u64 next(void) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return seed ^ seed >> 29;
}

static void randomize(void *bytes, int size) {
    for (int i = 0; i < size; i++) {
        ((u8 *)bytes)[i] = next() >> 40;
    }
}

static void report(const char *name, const void *bytes, int size) {
    u64 digest = 0;
    for (int i = 0; i < size; i++) {
        digest = (digest ^ ((const u8 *)bytes)[i]) * 0x100000001b3;
    }
    char line[64], *end = line;
    while (*name) {
        *end++ = *name++;
    }
    *end++ = ' ';
    for (; digest; digest /= 10) {
        *end++ = '0' + digest % 10;
    }
    *end++ = '\n';
    transfer(WRITE, 1, line, end - line);
}
