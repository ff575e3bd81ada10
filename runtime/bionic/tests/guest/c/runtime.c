/* The heap, sorting, random numbers, the environment, mathematics, and the other libraries. */
#include "check.h"

void *calloc(size_t, size_t), *realloc(void *, size_t), *memalign(size_t, size_t);
size_t malloc_usable_size(void *);

void test_heap(void) {
    static unsigned char *blocks[500];
    static size_t sizes[500];
    unsigned seed = 1;
    for (int round = 0; round < 5000; round++) {
        int index = (seed = seed * 69069 + 1) % 500;
        size_t size = 1 + (seed >> 9) % (round % 50 ? 700 : 600000), kept = size < sizes[index] ? size : sizes[index];
        unsigned char *block = blocks[index] ? realloc(blocks[index], size) : memalign(16 << round % 9, size);
        CHECK((uintptr_t)block % (blocks[index] ? 16 : 16 << round % 9) == 0 && malloc_usable_size(block) >= size);
        CHECK(!kept || (block[0] == (index & 255) && block[kept - 1] == (index & 255)));
        blocks[index] = memset(block, index, malloc_usable_size(block));
        sizes[index] = size;
    }
    for (int index = 0; index < 500; index++) free(blocks[index]);
    CHECK(!memcmp(calloc(4, 2), "\0\0\0\0\0\0\0", 8) && malloc(0) && !calloc(1ul << 33, 1ul << 33) && errno == ENOMEM);
}

void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
int rand(void), setenv(const char *, const char *, int), unsetenv(const char *), __system_property_get(const char *, char *);
void srand(unsigned), srand48(long);
long lrand48(void), sysconf(int);
char *getenv(const char *);
unsigned long getauxval(unsigned long);
extern char **environ;

static int ascending(const void *a, const void *b) { return *(const short *)a - *(const short *)b; }
static int at_random(const void *a, const void *b) { return rand() % 3 - 1; }

void test_stdlib(void) {
    CHECK(rand() == 1804289383 && rand() == 846930886);
    srand(42), srand48(42);
    CHECK(rand() == 71876166 && lrand48() == 1598855263);
    short numbers[101];
    for (int i = 0; i < 101; i++) numbers[i] = i;
    qsort(numbers, 101, sizeof *numbers, at_random);
    qsort(numbers, 101, sizeof *numbers, ascending);
    for (short i = 0; i < 101; i++) CHECK(bsearch(&i, numbers, 101, sizeof i, ascending) == numbers + i);
    CHECK(!bsearch(&(short){101}, numbers, 101, sizeof *numbers, ascending));

    CHECK(!getenv("HOME") && !setenv("A", "1", 0) && !setenv("A", "2", 0) && strstr(environ[0], "PATH="));
    SAME(getenv("A"), "1");
    CHECK(!unsetenv("A") && !getenv("A"));
    FAILS(setenv("A=", "", 1), EINVAL);
    char value[92];
    CHECK(__system_property_get("ro.build.version.sdk", value) == 2 && !strcmp(value, "34"));
    CHECK(sysconf(0x27) == 4096 && getauxval(6) == 4096 && getauxval(16) & 8 && !getauxval(999) && errno == ENOENT);
}

double pow(double, double), sqrt(double), frexp(double, int *), modf(double, double *), rint(double);
float powf(float, float);
long lround(double);
long double floorl(long double);
int fesetround(int);

void test_mathematics(void) {
    int exponent;
    double whole;
    long double floored = floorl(-2.5L), expected = -3;
    CHECK(pow(2, 10) == 1024 && powf(9, .5f) == 3 && lround(-2.5) == -3 && !memcmp(&floored, &expected, 16));
    CHECK(frexp(48, &exponent) == .75 && exponent == 6 && modf(-1.25, &whole) == -.25 && whole == -1);
    CHECK(!__builtin_signbit(sqrt(-1)) && rint(2.5) == 2 && !fesetround(1) && rint(2.5) == 3 && !fesetround(0));
}

typedef struct {
    const unsigned char *next_in; unsigned avail_in; unsigned long total_in;
    unsigned char *next_out; unsigned avail_out; unsigned long total_out;
    const char *msg; void *state, *zalloc, *zfree, *opaque; int data_type; unsigned long adler, reserved;
} z_stream;
int deflateInit2_(z_stream *, int, int, int, int, int, const char *, int), deflate(z_stream *, int), deflateEnd(z_stream *);
int inflateInit2_(z_stream *, int, const char *, int), inflate(z_stream *, int), inflateEnd(z_stream *);
int deflateSetDictionary(z_stream *, const void *, unsigned), inflateSetDictionary(z_stream *, const void *, unsigned);
int compress(void *, unsigned long *, const void *, unsigned long);
int uncompress(void *, unsigned long *, const void *, unsigned long);
unsigned long crc32(unsigned long, const void *, unsigned), adler32(unsigned long, const void *, unsigned);

void test_zlib(void) {
    enum { SIZE = 200000, OK = 0, END, NEED_DICTIONARY, FINISH = 4, DATA_ERROR = -3, BUFFER_ERROR = -5 };
    unsigned char *plain = malloc(SIZE), *packed = malloc(SIZE), *back = malloc(SIZE);
    for (unsigned i = 0, seed = 1; i < SIZE; i++) plain[i] = (seed = seed * 69069 + 1) >> 28;
    CHECK(crc32(0, "123456789", 9) == 0xcbf43926 && adler32(1, "Wikipedia", 9) == 0x11e60398);
    int formats[][2] = {{15, 15}, {-15, -15}, {31, 31}, {31, 47}, {15, 47}};
    for (int i = 0; i < 5; i++) {
        z_stream out = {plain, SIZE, .next_out = packed, .avail_out = SIZE};
        CHECK(deflateInit2_(&out, 1, 8, formats[i][0], 8, 0, "1", sizeof out) == OK && deflate(&out, FINISH) == END);
        z_stream in = {packed, out.total_out, .next_out = memset(back, 0, SIZE)};
        int status = inflateInit2_(&in, formats[i][1], "1", sizeof in);
        while (status == OK) in.avail_out = 50000, status = inflate(&in, 0);
        CHECK(status == END && in.total_out == SIZE && !in.avail_in && in.adler == out.adler && !memcmp(plain, back, SIZE));
        CHECK(deflateEnd(&out) == OK && inflateEnd(&in) == OK && inflateEnd(&in) != OK);
    }
    unsigned long size = SIZE, room = SIZE;
    CHECK(compress(packed, &size, plain, SIZE) == OK && uncompress(back, &room, packed, size) == OK && room == SIZE);
    CHECK(uncompress(back, &room, packed, size - 9000) == DATA_ERROR);
    room = 10;
    CHECK(uncompress(back, &room, packed, size) == BUFFER_ERROR);

    z_stream out = {plain, 100, .next_out = packed, .avail_out = 200}, in = {packed, 200, .next_out = back, .avail_out = 100};
    deflateInit2_(&out, 9, 8, 15, 8, 0, "1", sizeof out), inflateInit2_(&in, 15, "1", sizeof in);
    CHECK(deflateSetDictionary(&out, plain, 100) == OK && deflate(&out, FINISH) == END && out.total_out < 30);
    CHECK(inflate(&in, 0) == NEED_DICTIONARY && in.adler == adler32(1, plain, 100));
    CHECK(inflateSetDictionary(&in, plain, 100) == OK && inflate(&in, FINISH) == END);
    z_stream bad = {(const unsigned char *)"nonsense", 8, .next_out = back, .avail_out = 100};
    CHECK(inflateInit2_(&bad, 15, "1", sizeof bad) == OK && inflate(&bad, 0) == DATA_ERROR);
    SAME(bad.msg, "incorrect header check");
}

void *gzopen(const char *, const char *);
int gzputs(void *, const char *), gzwrite(void *, const void *, unsigned), gzread(void *, void *, unsigned);
int gzclose(void *), gzeof(void *), open(const char *, int, ...), fnmatch(const char *, const char *, int);
long read(int, void *, size_t), write(int, const void *, size_t);

void test_gzip_files(void) {
    static char big[50000], back[60000];
    for (unsigned i = 0, seed = 1; i < sizeof big; i++) big[i] = (seed = seed * 69069 + 1) >> 24;
    void *file = gzopen("a.gz", "wb9");
    CHECK(gzwrite(file, big, sizeof big) == sizeof big && !gzclose(file));
    CHECK(gzputs(file = gzopen("a.gz", "a"), "more") == 4 && !gzclose(file));
    CHECK(read(open("a.gz", 0), back, 2) == 2 && !memcmp(back, "\x1f\x8b", 2));
    CHECK(gzread(file = gzopen("a.gz", "rb"), back, sizeof back) == 50004 && gzeof(file) && !gzclose(file));
    CHECK(!memcmp(back, big, sizeof big) && !strcmp(back + 50000, "more"));
    write(open("plain", 0101, 0600), "as is", 5);
    CHECK(gzread(gzopen("plain", "r"), back, 9) == 5 && !memcmp(back, "as is", 5) && !gzopen("absent", "r"));
}

void test_patterns(void) {
    enum { PATHNAME = 2, PERIOD = 4, CASEFOLD = 16 };
    CHECK(!fnmatch("lib*.so", "libc.so.so", 0) && fnmatch("lib*.so", "libc.so.1", 0) && !fnmatch("*", "", 0));
    CHECK(!fnmatch("[!a-c]?\\*", "dx*", 0) && fnmatch("[!a-c]", "b", 0) && !fnmatch("[]]A", "]a", CASEFOLD));
    CHECK(!fnmatch("*c", "a/c", 0) && fnmatch("*c", "a/c", PATHNAME) && fnmatch("a/*", "a/.b", PATHNAME | PERIOD));
    CHECK(!fnmatch("[[:digit:]x]*", "7up", 0) && !fnmatch("a[", "a[", 0));
}

void *AAssetManager_fromJava(void *, void *), *AAssetManager_open(void *, const char *, int);
void *AAssetManager_openDir(void *, const char *);
const char *AAsset_getBuffer(void *), *AAssetDir_getNextFileName(void *);
long AAsset_getLength(void *), AAsset_seek(void *, long, int);
int AAsset_read(void *, void *, size_t), __android_log_print(int, const char *, const char *, ...);

void test_assets(void) {
    char piece[8] = "";
    void *manager = AAssetManager_fromJava(0, piece), *asset = AAssetManager_open(manager, "keys/a.txt", 0);
    CHECK(AAsset_getLength(asset) == 10 && AAsset_seek(asset, -3, 2) == 7 && AAsset_read(asset, piece, 7) == 3);
    CHECK(!strcmp(piece, "txt") && !memcmp(AAsset_getBuffer(asset), "keys/", 5) && !AAssetManager_open(manager, "no", 0));
    void *folder = AAssetManager_openDir(manager, "keys");
    SAME(AAssetDir_getNextFileName(folder), "a.txt");
    CHECK(!AAssetDir_getNextFileName(folder));
}

int guess(const char *attempt, double weight) {
    char key[8], line[16];
    memcpy(key, "\x01\x02\xff", 3);
    snprintf(line, sizeof line, "s%dcret", 3);
    __android_log_print(4, "Guess", "weight %.1f\n", weight);
    return strcmp(attempt, line) == 0;
}

double spread(long a, double b, long c, long d, long e, long f, long g, long h, long i, float j, int k, signed char l) {
    return a + b + c + d + e + f + g + h + i + j + k + l;
}

long relay(long (*host)(long, ...), long depth) { return depth + host(depth, 0.5, "text"); }
