// flags: -fstack-protector-strong
/* Each way to fail, or never to return. */
#include "check.h"
#include "threads.h"

int absent_function(void);
extern int absent_variable;
void exit(int), *__memcpy_chk(void *, const void *, size_t, size_t), __assert2(const char *, int, const char *, const char *);
void pthread_exit(void *);

static lock_t mutex, read_write, never;
static int once, tries;

void null_store(void) { *(volatile int *)0 = 1; }
void bad_argument(void) { printf("%zu", strlen((char *)16)); }
void aborts(void) { abort(); }
void asserts(void) { __assert2("a.c", 7, "f", "x > 0"); }
void undefined(void) { __asm__ volatile("udf #0"); }
void traps(void) { __builtin_trap(); }
void raises(void) { raise(SIGUSR1); }
void calls_absent(void) { absent_function(); }
int reads_absent(void) { return absent_variable; }
void unknown_call(void) { syscall(217); }
void exits(void) { exit(3); }
void exits_thread(void) { pthread_exit(0); }
void fortified(void) { __memcpy_chk(&tries, "too long", 9, sizeof tries); }
int overflows(volatile int *above) { return overflows(&(volatile int){1}) + 1; }

void smashes(void) {
    char small[16], *volatile target = small;
    memset(target, 'x', 32);
}

void frees_twice(void) {
    void *block = malloc(10);
    free(block), free(block);
}

static int sort_again(const void *a, const void *b) { return qsort(&never, 2, 1, sort_again), 0; }
void nests(void) { sort_again(0, 0); }

static void *crash(void *unused) { return null_store(), unused; }
void waits_for_crasher(void) { pthread_create(&(pthread_t){0}, 0, crash, 0), sem_wait(&never); }

static void fail_at_first(void) {
    if (!tries++) abort();
}

int with_locks(void) {
    pthread_mutex_lock(&mutex), pthread_rwlock_wrlock(&read_write);
    pthread_once(&once, fail_at_first);
    pthread_rwlock_unlock(&read_write), pthread_mutex_unlock(&mutex);
    return tries;
}

/* Each calls the host just before it begins to wait. */
void spins(void (*ready)(void)) { for (ready();;) __asm__ volatile(""); }
void sleeps(void (*ready)(void)) { ready(), sleep(100000); }
void deadlocks(void (*ready)(void)) { pthread_mutex_lock(&mutex), ready(), pthread_mutex_lock(&mutex); }
void awaits_condition(void (*ready)(void)) { pthread_mutex_lock(&mutex), ready(), pthread_cond_wait(&never, &mutex); }

void awaits_pipe(void (*ready)(void)) {
    int ends[2];
    pipe(ends), ready(), read(ends[0], ends, 1);
}

long hoards(void) {
    void **last = 0, **next;
    long count = 0;
    for (; (next = malloc(1 << 20)); count++) *next = last, last = next;
    for (; last; last = next) next = *last, free(last);
    return count;
}

char *strrchr(const char *, int);

/* The host works on a copy. */
void searches_too_much(void) {
    char *text = memset(malloc(40 << 20), 'a', (40 << 20) - 1);
    printf("%p", strrchr(text, 'b'));
}

static void *wait_for_ever(void *unused) { return sem_wait(&never), unused; }

long breeds(void) {
    long count = 0;
    while (!pthread_create(&(pthread_t){0}, 0, wait_for_ever, 0)) count++;
    return count;
}
