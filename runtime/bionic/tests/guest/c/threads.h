/* Threads, signals and jumps, in bionic's layouts. */
typedef long pthread_t, jmp_buf[33];
typedef struct { int32_t words[14]; } lock_t;
struct timespec { long seconds, nanos; };
struct sigaction { int flags; void *handler; uint64_t mask; void *restorer; };
typedef struct { int number, error, code; void *address; } siginfo_t;
typedef struct { char before[184]; uint64_t x[31], sp, pc; } ucontext_t;
enum { SIGILL = 4, SIGABRT = 6, SIGUSR1 = 10, SIGSEGV, SIGALRM = 14, SA_SIGINFO = 4, SA_ONSTACK = 0x08000000 };

int pthread_create(pthread_t *, const void *, void *(*)(void *), void *), pthread_join(pthread_t, void **);
int pthread_mutex_lock(lock_t *), pthread_mutex_trylock(lock_t *), pthread_mutex_unlock(lock_t *);
int pthread_rwlock_rdlock(lock_t *), pthread_rwlock_wrlock(lock_t *), pthread_rwlock_trywrlock(lock_t *);
int pthread_rwlock_unlock(lock_t *), pthread_cond_wait(lock_t *, lock_t *), pthread_once(int *, void (*)(void));
int sem_post(lock_t *), sem_wait(lock_t *), sigaction(int, const struct sigaction *, struct sigaction *), raise(int);
int sigsetjmp(jmp_buf, int) __attribute__((returns_twice));
void siglongjmp(jmp_buf, int), abort(void), qsort(void *, size_t, size_t, int (*)(const void *, const void *));
unsigned sleep(unsigned);
long syscall(long, ...), read(int, void *, size_t);
int pipe(int *);
