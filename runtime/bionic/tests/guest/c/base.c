// flags: -Wl,--hash-style=sysv
/* What linked.c and plugin.c need. */
int events[8], event_count;
__thread long shared_local = 40;

void record(int event) { events[event_count++] = event; }
__attribute__((weak)) int overridden(void) { return 1; }
int calls_overridden(void) { return overridden(); }

__attribute__((constructor)) static void start(int argc, char **argv) { record(argc + (argv[1] != 0)); }
