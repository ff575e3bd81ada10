/* What these libraries use of the C library, which is the same on Linux and on Android. */
#include <jni.h>
#include <stddef.h>

#define J(function, ...) (*env)->function(env __VA_OPT__(,) __VA_ARGS__)

int pthread_create(unsigned long *thread, const void *attributes, void *(*start)(void *), void *argument);
int pthread_join(unsigned long thread, void **result);
