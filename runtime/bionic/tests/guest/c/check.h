/* What every test library uses. There is no NDK here, so each declares its imports. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

int printf(const char *, ...);
int snprintf(char *, size_t, const char *, ...);
int strcmp(const char *, const char *);
int memcmp(const void *, const void *, size_t);
size_t strlen(const char *);
char *strstr(const char *, const char *);
void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
void *malloc(size_t);
void free(void *);
int *__errno(void);
#define errno (*__errno())

enum { EPERM = 1, ENOENT, EINTR = 4, EBADF = 9, EAGAIN = 11, ENOMEM, EACCES, EFAULT, EBUSY = 16, EEXIST, EINVAL = 22 };
enum { EMFILE = 24, EPIPE = 32, ERANGE = 34, EDEADLK, ENOSYS = 38, EILSEQ = 84, ETIMEDOUT = 110 };

/* A test passes if it prints nothing. */
#define CHECK(claim) ((claim) ? (void)0 : (void)printf("%s:%d: %s\n", __FILE_NAME__, __LINE__, #claim))
#define FAILS(call, error) (errno = 0, CHECK((long)(call) == -1 && errno == (error)))
#define SAME(text, expected) same(__FILE_NAME__, __LINE__, text, expected)

static inline void same(const char *file, int line, const char *text, const char *expected) {
    if (!text || strcmp(text, expected)) printf("%s:%d: \"%s\" is not \"%s\"\n", file, line, text, expected);
}
