// flags: -lbase
/* What linked.c opens and closes. */
void record(int);
int plugin_calls;
__thread int plugin_local = 9;

int plugin_count(void) { return ++plugin_calls; }

__attribute__((constructor)) static void start(void) { record(3); }
__attribute__((destructor)) static void finish(void) { record(4); }
