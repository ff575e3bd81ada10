/* A library whose constructor crashes. */
__attribute__((constructor)) static void start(void) { *(volatile int *)0 = 0; }
