/* The program for qemu-user, with what the libraries import from bionic and glibc lacks. */
#include <stddef.h>

void Java_Work_run(void), _exit(int);
int *__errno_location(void);
size_t strlen(const char *);

/* Android's code reads its stack guard just past the thread pointer, so nothing there may change. */
__thread char bionic_slots[64] = {1};

int *__errno(void) { return __errno_location(); }
size_t __strlen_chk(const char *text, size_t room) { return strlen(text); }
int __android_log_print(void) { return 0; }

void _start(void) {
    Java_Work_run();
    _exit(0);
}
