// An SQLite database in memory: inserts, indexes, a join, sorting, patterns and updates.

#include <stdio.h>

#include "sqlite3.h"

static const char *const STATEMENTS[] = {
    "CREATE TABLE customers(id INTEGER PRIMARY KEY, name TEXT, region INTEGER)",
    "CREATE TABLE orders(id INTEGER PRIMARY KEY, customer INTEGER, price REAL, note TEXT)",
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000) "
    "INSERT INTO customers SELECT i, printf('customer %x', i * 2654435761 % 1000003), i % 37 FROM n",
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000) "
    "INSERT INTO orders SELECT i, i * 7919 % 10000 + 1, i * 31 % 1000 / 7.0, hex(i * i) FROM n",
    "CREATE INDEX by_customer ON orders(customer)",
    "CREATE INDEX by_note ON orders(note)",
    "SELECT region, count(*), round(avg(price), 4) FROM orders JOIN customers ON customer = customers.id "
    "GROUP BY region ORDER BY 3 DESC LIMIT 3",
    "SELECT count(*) FROM orders WHERE note LIKE '%3132%'",
    "UPDATE orders SET price = price * 1.1, note = lower(note) || 'x' WHERE id % 3 = 0",
    "DELETE FROM orders WHERE customer % 5 = 0",
    "SELECT name, (SELECT sum(price) FROM orders WHERE customer = c.id) FROM customers c ORDER BY 2 DESC, 1 LIMIT 3",
};

static int print_row(void *unused, int count, char **values, char **names) {
    for (int i = 0; i < count; i++) {
        printf("%s%c", values[i], i + 1 < count ? '|' : '\n');
    }
    return 0;
}

int main(void) {
    sqlite3 *database;
    int status = sqlite3_open(":memory:", &database);
    for (size_t i = 0; status == SQLITE_OK && i < sizeof STATEMENTS / sizeof *STATEMENTS; i++) {
        status = sqlite3_exec(database, STATEMENTS[i], print_row, NULL, NULL);
    }
    for (int i = 0; status == SQLITE_OK && i < 10000; i++) {
        char query[100];
        snprintf(query, sizeof query, "UPDATE customers SET region = region + 1 WHERE id = %d", i);
        status = sqlite3_exec(database, query, NULL, NULL, NULL);
    }
    puts(sqlite3_errmsg(database));
    return status;
}
