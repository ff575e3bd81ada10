/* Times two libraries that the NDK built. The same arm64 code runs in dalvik-run and under qemu-user. */
#include <jni.h>
#include <stddef.h>

int libscrypt_scrypt(const void *password, size_t, const void *salt, size_t, unsigned long cost, unsigned block, unsigned lanes, void *key, size_t);
int sqlite3_open(const char *name, void **database), sqlite3_close(void *database);
int sqlite3_exec(void *database, const char *sql, int (*row)(void *, int, char **, char **), void *argument, char **error);
int clock_gettime(int clock, long time[2]), memcmp(const void *, const void *, size_t), strcmp(const char *, const char *);
int snprintf(char *, size_t, const char *, ...);
long write(int, const void *, size_t);
void abort(void);

enum { ROUNDS = 5, MONOTONIC = 1 };

/* The third test vector of RFC 7914. */
static void scrypt(void) {
    unsigned char key[64];
    libscrypt_scrypt("pleaseletmein", 13, "SodiumChloride", 14, 16384, 8, 1, key, sizeof key);
    if (memcmp(key, "\x70\x23\xbd\xcb\x3a\xfd\x73\x48", 8)) abort();
}

static int expect(void *expected, int count, char **values, char **names) { return strcmp(values[0], expected); }

static void sqlite(void) {
    static const char *const steps[][2] = {
        {"create table orders(id integer primary key, customer text, amount integer)", ""},
        {"with recursive n(i) as (select 1 union all select i + 1 from n where i < 50000) "
         "insert into orders select i, 'customer ' || (i * 7919 % 5000), i % 100 from n", ""},
        {"create index by_customer on orders(customer)", ""},
        {"select count(*) from (select customer, sum(amount) as total from orders group by customer order by total)", "5000"},
        {"select count(*) from orders a join orders b on a.customer = b.customer where a.id <= 10000", "100000"},
        {"update orders set amount = amount + 1 where customer like '%7'", ""},
        {"select sum(amount) from orders", "2480000"},
    };
    void *database;
    sqlite3_open(":memory:", &database);
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        if (sqlite3_exec(database, steps[i][0], expect, (void *)steps[i][1], NULL)) abort();
    }
    sqlite3_close(database);
}

static double milliseconds(void) {
    long time[2];
    clock_gettime(MONOTONIC, time);
    return time[0] * 1e3 + time[1] / 1e6;
}

static void report(const char *name, const char *round, double figure) {
    char line[80];
    write(1, line, snprintf(line, sizeof line, "%s, %s round\t%f\n", name, round, figure));
}

static void measure(const char *name, void (*work)(void)) {
    double best = 1e18;
    for (int round = 0; round < ROUNDS; round++) {
        double start = milliseconds();
        work();
        double time = milliseconds() - start;
        if (round == 0) report(name, "first", time);
        best = time < best ? time : best;
    }
    report(name, "best", best);
}

JNIEXPORT void Java_Work_run(void) {
    measure("scrypt", scrypt);
    measure("SQLite", sqlite);
}
