// The little of Linux and of C's library that these programs use.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long u64;

enum { READ = 63, WRITE = 64, EXIT = 94, SIGALTSTACK = 132, SIGACTION = 134, MMAP = 222, MPROTECT = 226 };

static long linux_call(long number, long a, long b, long c, long d) {
    register long x0 __asm__("x0") = a, x1 __asm__("x1") = b, x2 __asm__("x2") = c, x3 __asm__("x3") = d;
    register long x4 __asm__("x4") = -1, x5 __asm__("x5") = 0, x8 __asm__("x8") = number;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5), "r"(x8) : "memory");
    return x0;
}

// Anonymous pages, at `address` unless that is 0.
static void *map(u64 address, u64 size, int protection) {
    return (void *)linux_call(MMAP, address, size, protection, address ? 0x32 : 0x22);
}

static void transfer(long call, long file, void *bytes, u64 size) {
    for (u64 done = 0; done < size;) {
        long moved = linux_call(call, file, (long)bytes + done, size - done, 0);
        if (moved <= 0) {
            linux_call(EXIT, 1, 0, 0, 0);
        }
        done += moved;
    }
}

__attribute__((no_builtin)) void *memcpy(void *to, const void *from, u64 size) {
    for (u64 i = 0; i < size; i++) {
        ((u8 *)to)[i] = ((const u8 *)from)[i];
    }
    return to;
}

__attribute__((no_builtin)) void *memset(void *to, int byte, u64 size) {
    for (u64 i = 0; i < size; i++) {
        ((u8 *)to)[i] = byte;
    }
    return to;
}

int main(void);

void _start(void) {
    linux_call(EXIT, main(), 0, 0, 0);
}
