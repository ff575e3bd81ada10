/* Streams, descriptors, folders, mappings and /proc. The working folder is empty, and all that the host allows. */
#include "check.h"

typedef struct FILE FILE;
FILE *fopen(const char *, const char *), *fmemopen(void *, size_t, const char *), *open_memstream(char **, size_t *);
FILE *tmpfile(void);
int fclose(FILE *), fprintf(FILE *, const char *, ...), fscanf(FILE *, const char *, ...), fputs(const char *, FILE *);
int fseek(FILE *, long, int), fgetc(FILE *), ungetc(int, FILE *), feof(FILE *), ferror(FILE *), fileno(FILE *);
long ftell(FILE *), getline(char **, size_t *, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
char *fgets(char *, int, FILE *);
extern FILE *stderr;
extern char __sF[];

void test_streams(void) {
    char text[16], *line = 0;
    size_t room = 0;
    int number;
    FILE *file = fopen("notes", "w+");
    CHECK(fprintf(file, "%d apples\n%5000s\nlast", 12, "wide") == 5015 && ftell(file) == 5015 && !fseek(file, 0, 0));
    CHECK(fscanf(file, "%d", &number) == 1 && number == 12 && ftell(file) == 2 && ungetc('!', file) == '!');
    SAME(fgets(text, sizeof text, file), "! apples\n");
    CHECK(getline(&line, &room, file) == 5001 && room > 5001 && !feof(file));
    CHECK(fputs("L", file) >= 0 && !fseek(file, -4, 2) && fread(text, 2, 8, file) == 2 && feof(file));
    CHECK(!memcmp(text, "Last", 4) && fgetc(file) == -1 && !fclose(file));
    file = fopen("notes", "a");
    CHECK(fwrite("++", 1, 2, file) == 2 && ftell(file) == 5017 && fgetc(file) == -1 && ferror(file) && !fclose(file));
    CHECK(!fopen("notes", "wx") && errno == EEXIST && !fopen("absent", "r") && errno == ENOENT);
    CHECK((char *)stderr == __sF + 2 * 152 && fileno(stderr) == 2);

    file = open_memstream(&line, &room);
    CHECK(fprintf(file, "%300d", 1) == 300 && !fclose(file) && room == 300 && strlen(line) == 300);
    CHECK(fscanf(fmemopen("ab 7", 4, "r"), "%s %d", text, &number) == 2 && number == 7);
    file = tmpfile();
    CHECK(fputs("kept", file) >= 0 && !fseek(file, 1, 0) && !strcmp(fgets(text, sizeof text, file), "ept"));
}

struct stat { uint64_t dev, ino; uint32_t mode, nlink, uid, gid; uint64_t rdev, pad; long size, rest[9]; };
struct dirent { uint64_t ino, off; uint16_t reclen; uint8_t type; char name[256]; };
struct pollfd { int fd; short events, revents; };
enum { READ_WRITE = 2, CREATE = 0100, NONBLOCKING = 04000, DIRECTORY = 040000 };
int open(const char *, int, ...), openat(int, const char *, int, ...), close(int), dup2(int, int), pipe2(int *, int);
int stat(const char *, struct stat *), lstat(const char *, struct stat *), mkdir(const char *, int), getuid(void);
int rename(const char *, const char *), remove(const char *), symlink(const char *, const char *), chdir(const char *);
int access(const char *, int), ftruncate(int, long), poll(struct pollfd *, size_t, int), socket(int, int, int), fork(void);
long read(int, void *, size_t), write(int, const void *, size_t), pread(int, void *, size_t, long), syscall(long, ...);
long pwrite(int, const void *, size_t, long), readlink(const char *, char *, size_t);
char *realpath(const char *, char *), *getcwd(char *, size_t);
int scandir(const char *, struct dirent ***, void *, void *), alphasort();

void test_folders(void) {
    struct stat status;
    struct dirent **entries;
    char text[200] = "";
    CHECK(!mkdir("box", 0700) && write(openat(open("box", DIRECTORY), "b", CREATE | 1, 0600), "12345", 5) == 5);
    CHECK(!rename("box/b", "box/c") && !symlink("c", "box/a") && readlink("box/a", text, 9) == 1 && *text == 'c');
    CHECK(!stat("box/a", &status) && status.size == 5 && status.mode == 0100600 && status.uid == getuid());
    CHECK(!lstat("box/a", &status) && status.mode >> 12 == 012 && !access("box/c", 6) && access("box/c", 1));
    CHECK(scandir("box", &entries, 0, alphasort) == 4 && !strcmp(entries[3]->name, "c") && entries[3]->type == 8);
    CHECK(!chdir("box/../box") && !strcmp(realpath("./a", 0) + strlen(getcwd(text, sizeof text)), "/c"));
    CHECK(!remove("a") && !remove("c") && !chdir("..") && !remove("box"));
    FAILS(stat("box", &status), ENOENT);
}

static long bare_open(const char *path) {
    register long x0 __asm__("x0") = -100, x1 __asm__("x1") = (long)path, x2 __asm__("x2") = 0, x8 __asm__("x8") = 56;
    __asm__ volatile("svc #0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x8) : "memory");
    return x0;
}

void test_descriptors(void) {
    int ends[2], count = 0;
    char text[8];
    CHECK(!pipe2(ends, NONBLOCKING) && write(ends[1], "abc", 3) == 3);
    struct pollfd watched = {ends[0], 1};
    CHECK(poll(&watched, 1, -1) == 1 && read(ends[0], text, 8) == 3 && poll(&watched, 1, 1) == 0);
    FAILS(read(ends[0], text, 8), EAGAIN);
    CHECK(dup2(ends[0], 9) == 9 && !close(ends[0]) && !close(ends[1]) && read(9, text, 8) == 0 && !close(9));
    FAILS(close(9), EBADF);
    FAILS(read(open("/dev/urandom", 0), 0, 8), EFAULT);
    FAILS(socket(2, 1, 0), EACCES);
    FAILS(fork(), EAGAIN);
    FAILS(syscall(9999), ENOSYS);

    FAILS(open("/etc/passwd", 0), ENOENT);
    FAILS(syscall(56, -100, "/etc/passwd", 0), ENOENT);
    CHECK(bare_open("/etc/passwd") == -ENOENT && bare_open(0) == -EFAULT && bare_open(".") >= 0);
    /* The test's host follows links anywhere. */
    CHECK(!symlink("/proc/self/status", "link"));
    FAILS(open("link", 0), EACCES);

    while (open("/dev/null", 0) >= 0) count++;
    CHECK(errno == EMFILE && count > 200);
    for (int number = 3; number < 256; number++) close(number);
}

void *mmap(void *, size_t, int, int, int, long), *mremap(void *, size_t, size_t, int);
int munmap(void *, size_t), mprotect(void *, size_t, int), madvise(void *, size_t, int);

void test_mappings(void) {
    enum { SHARED = 1, PRIVATE, ANONYMOUS = 0x22 };
    char text[4] = "";
    int file = open("mapped", CREATE | READ_WRITE, 0600);
    CHECK(!ftruncate(file, 6000) && pwrite(file, "abc", 3, 4096) == 3);
    char *shared = mmap(0, 6000, 3, SHARED, file, 0), *private = mmap(0, 100, 3, PRIVATE, file, 4096);
    char *watching = mmap(0, 100, 1, SHARED, file, 4096);
    SAME(private, "abc");
    private[0] = 'p', shared[4097] = 'S';
    CHECK(pread(file, text, 3, 4096) == 3 && !strcmp(text, "aSc"));
    CHECK(pwrite(file, "W", 1, 4098) == 1 && shared[4098] == 'W' && watching[2] == 'W');
    shared[0] = 'U';
    CHECK(!munmap(shared, 6000) && pread(file, text, 1, 0) == 1 && *text == 'U');
    FAILS(mmap(0, 100, 3, SHARED, open("mapped", 0), 0), EACCES);

    /* Far more can be reserved than used. */
    char *reserved = mmap(0, 8ul << 30, 0, ANONYMOUS, -1, 0);
    FAILS(mprotect(reserved, 8ul << 30, 3), ENOMEM);
    CHECK(!mprotect(reserved, 4096, 3) && (*reserved = 1) && !madvise(reserved, 4096, 4) && !*reserved);
    *reserved = 7;
    char *moved = mremap(reserved, 4096, 1 << 20, 1);
    CHECK(*moved == 7 && !moved[999999] && !munmap(reserved, 8ul << 30));
    FAILS(mprotect(reserved, 4096, 3), ENOMEM);
}

int sscanf(const char *, const char *, ...);

static const char *line_with(const char *path, const char *part) {
    static char line[300];
    FILE *file = fopen(path, "r");
    while (fgets(line, sizeof line, file) && !strstr(line, part)) *line = 0;
    fclose(file);
    return line;
}

const char *mapping_of(const char *part) { return line_with("/proc/self/maps", part); }

void test_proc(void) {
    unsigned long start, end;
    SAME(line_with("/proc/self/status", "TracerPid"), "TracerPid:\t0\n");
    SAME(line_with("/proc/self/cmdline", ""), "org.example.app");
    CHECK(strstr(line_with("/proc/cpuinfo", "Features"), " aes "));
    CHECK(sscanf(line_with("/proc/self/maps", "/libfiles.so"), "%lx-%lx", &start, &end) == 2 && !memcmp((void *)start, "\177ELF", 4));
    CHECK(sscanf(line_with("/proc/self/maps", "/libc.so"), "%lx", &start) == 1 && !memcmp((void *)start, "\177ELF", 4));
    CHECK(sscanf(line_with("/proc/self/maps", "[stack]"), "%lx-%lx", &start, &end) == 2);
    CHECK(start < (unsigned long)&start && (unsigned long)&start < end);
    CHECK(!memcmp(line_with("/data/app/lib/arm64/libfiles.so", ""), "\177ELF", 4));
    FAILS(open("/proc/self/mem", 0), ENOENT);
    FAILS(open("/proc/1/status", 0), ENOENT);
}
