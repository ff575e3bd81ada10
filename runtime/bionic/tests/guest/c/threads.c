/* Threads, signals and jumps that work. */
#include "check.h"
#include "threads.h"

int pthread_cond_signal(lock_t *), pthread_cond_timedwait(lock_t *, lock_t *, const struct timespec *);
int pthread_barrier_init(lock_t *, void *, unsigned), pthread_barrier_wait(lock_t *), pthread_kill(pthread_t, int);
int pthread_key_create(int *, void (*)(void *)), pthread_setspecific(int, const void *), pthread_key_delete(int);
void *pthread_getspecific(int), pthread_exit(void *);
int clock_gettime(int, struct timespec *), sigprocmask(int, const uint64_t *, uint64_t *), sigaltstack(const void *, void *);
int __cxa_thread_atexit_impl(void (*)(void *), void *, void *), mprotect(void *, size_t, int);
int alarm(unsigned), setitimer(int, const long *, long *);
void *mmap(void *, size_t, int, int, int, long);
long write(int, const void *, size_t);

enum { CREW = 4 };
static lock_t mutex, read_write, barrier, condition, semaphore;
static int once, prepared, key, counted, written, serial, destroyed, turn;
static __thread int own = 5;
static __thread _Alignas(256) char aligned[3];

static void destroy(void *value) { __atomic_fetch_add(&destroyed, (intptr_t)value, __ATOMIC_SEQ_CST); }
static void prepare(void) { prepared++, pthread_key_create(&key, destroy); }

static void *work(void *argument) {
    pthread_once(&once, prepare);
    pthread_setspecific(key, argument);
    __cxa_thread_atexit_impl(destroy, (void *)100, 0);
    own += (intptr_t)argument;
    if (pthread_barrier_wait(&barrier)) serial++;
    for (int i = 0; i < 3000; i++) {
        pthread_mutex_lock(&mutex), counted++, pthread_mutex_unlock(&mutex);
        pthread_rwlock_wrlock(&read_write), written++, pthread_rwlock_unlock(&read_write);
        free(malloc(i));
    }
    CHECK(pthread_getspecific(key) == argument && (uintptr_t)aligned % 256 == 0 && !aligned[0]++);
    pthread_exit((void *)(intptr_t)own);
    return 0;
}

void test_crew(void) {
    pthread_t threads[CREW];
    void *result;
    pthread_barrier_init(&barrier, 0, CREW);
    for (intptr_t i = 0; i < CREW; i++) CHECK(!pthread_create(&threads[i], 0, work, (void *)(i + 1)));
    for (intptr_t i = 0; i < CREW; i++) CHECK(!pthread_join(threads[i], &result) && result == (void *)(6 + i));
    CHECK(counted == CREW * 3000 && written == counted && prepared == 1 && serial == 1 && destroyed == 410 && own == 5);
    CHECK(!pthread_setspecific(key, &key) && !pthread_key_delete(key) && !pthread_key_create(&key, 0) && !pthread_getspecific(key));
}

void test_kinds_of_lock(void) {
    lock_t recursive = {1 << 14}, checked = {2 << 14}, plain = {0}, shared = {0};
    struct timespec now;
    CHECK(!pthread_mutex_lock(&recursive) && !pthread_mutex_trylock(&recursive) && !pthread_mutex_unlock(&recursive));
    CHECK(!pthread_mutex_unlock(&recursive) && pthread_mutex_unlock(&recursive) == EPERM);
    CHECK(!pthread_mutex_lock(&checked) && pthread_mutex_lock(&checked) == EDEADLK && !pthread_mutex_unlock(&checked));
    CHECK(!pthread_rwlock_rdlock(&shared) && !pthread_rwlock_rdlock(&shared) && pthread_rwlock_trywrlock(&shared) == EBUSY);
    clock_gettime(0, &now);
    CHECK(!pthread_mutex_lock(&plain) && pthread_cond_timedwait(&condition, &plain, &now) == ETIMEDOUT);
    CHECK(pthread_mutex_trylock(&plain) == EBUSY);
    FAILS(syscall(98, &turn, 128, 77, 0), EAGAIN);
    FAILS(syscall(98, &turn, 128, turn, &(struct timespec){0, 1000}), ETIMEDOUT);
}

static void *answer(void *ends) {
    static char bytes[100000];
    for (int i = 0; i < 100; i++) {
        sem_wait(&semaphore);
        pthread_mutex_lock(&mutex), turn++, pthread_cond_signal(&condition), pthread_mutex_unlock(&mutex);
    }
    return (void *)write(((int *)ends)[1], bytes, sizeof bytes);
}

void test_taking_turns(void) {
    pthread_t other;
    int ends[2];
    char bytes[5000];
    long total = 0, sent;
    pipe(ends), pthread_create(&other, 0, answer, ends);
    for (int i = 0; i < 100; i++) {
        pthread_mutex_lock(&mutex), sem_post(&semaphore);
        while (turn == i) pthread_cond_wait(&condition, &mutex);
        pthread_mutex_unlock(&mutex);
    }
    while (total < 100000) total += read(ends[0], bytes, sizeof bytes);
    CHECK(!pthread_join(other, (void **)&sent) && sent == total);
}

static volatile int seen;
static jmp_buf escape;
static char *guarded;

static void note(int number) { seen = number; }
static void leave(int number) { siglongjmp(escape, number); }
static void unprotect(int number, siginfo_t *info) { seen = info->address == guarded + 5, mprotect(guarded, 4096, 3); }
static void step_over(int number, siginfo_t *info, ucontext_t *context) { context->pc += 4, context->x[9] = 99; }
static int leave_sorting(const void *a, const void *b) { return siglongjmp(escape, 3), 0; }
static int descend(volatile int *above) { return descend(&(volatile int){*above}) + *above; }
static void handle(int number, void *handler, int flags) { sigaction(number, &(struct sigaction){flags, handler}, 0); }

static void *spin(void *unused) {
    while (!seen) {}
    return 0;
}

static void *doze(void *left) { return *(volatile long *)left = sleep(1000), left; }

void test_signals(void) {
    uint64_t set = 1 << (SIGUSR1 - 1);
    pthread_t other;
    volatile long left = 0;
    handle(SIGUSR1, note, 0);
    CHECK(!sigprocmask(0, &set, 0) && !raise(SIGUSR1) && !seen && !sigprocmask(1, &set, 0) && seen == SIGUSR1);
    seen = 0;
    CHECK(!pthread_create(&other, 0, spin, 0) && !pthread_kill(other, SIGUSR1) && !pthread_join(other, 0));
    pthread_create(&other, 0, doze, (void *)&left);
    while (!left) pthread_kill(other, SIGUSR1), syscall(101, &(struct timespec){0, 1000000}, 0);
    CHECK(!pthread_join(other, 0));

    handle(SIGALRM, note, 0), seen = 0;
    CHECK(alarm(100) == 0 && alarm(0) > 0 && !setitimer(0, (long[]){0, 0, 0, 2000}, 0) && !spin(0) && seen == SIGALRM);

    guarded = mmap(0, 4096, 0, 0x22, -1, 0), seen = 0;
    handle(SIGSEGV, unprotect, SA_SIGINFO);
    CHECK(++((volatile char *)guarded)[5] == 1 && seen);
    mprotect(guarded, 4096, 0), seen = 0;
    CHECK(strlen(guarded + 5) == 1 && seen);

    handle(SIGILL, step_over, SA_SIGINFO);
    register long changed __asm__("x9") = 0;
    __asm__ volatile("udf #0" : "+r"(changed));
    long result = changed;
    CHECK(result == 99);
}

void test_jumps(void) {
    static char alternate[32768];
    int numbers[2] = {0};
    sigaltstack((long[]){(long)alternate, 0, sizeof alternate}, 0);
    handle(SIGSEGV, leave, SA_ONSTACK), handle(SIGABRT, leave, 0), handle(SIGUSR1, leave, 0);
    /* More often than callbacks may nest, so that a frame that stays behind would show. */
    for (volatile int round = 0; round < 100; round++) {
        int expected[] = {SIGSEGV, SIGABRT, SIGUSR1, 3}, got = sigsetjmp(escape, 1);
        if (got) CHECK(got == expected[round % 4]);
        else if (round == 0) descend(numbers);
        else if (round % 4 == 0) *(volatile int *)8 = 0;
        else if (round % 4 == 1) abort();
        else if (round % 4 == 2) raise(SIGUSR1), CHECK(0);
        else qsort(numbers, 2, sizeof *numbers, leave_sorting), CHECK(0);
    }
}
