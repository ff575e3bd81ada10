/* The same two calls through JNI on HotSpot. Prints the best nanoseconds per call: into Java, then out of it. */

#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static jint host_add(JNIEnv *env, jclass holder, jint a, jint b) {
    (void)env, (void)holder;
    return a + b;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/* Arguments: the class path option, the rounds, and the calls in a round. */
int main(int argc, char **argv) {
    JavaVMOption options[] = {{.optionString = argv[1]}, {.optionString = "-XX:+UseSerialGC"}};
    JavaVMInitArgs arguments = {.version = JNI_VERSION_10, .nOptions = 2, .options = options};
    JavaVM *vm;
    JNIEnv *env;
    if (argc != 4 || JNI_CreateJavaVM(&vm, (void **)&env, &arguments) != JNI_OK) {
        return 1;
    }
    int rounds = atoi(argv[2]), count = atoi(argv[3]);
    jclass calls = (*env)->FindClass(env, "Calls");
    JNINativeMethod native = {"hostAdd", "(II)I", (void *)host_add};
    (*env)->RegisterNatives(env, calls, &native, 1);
    jmethodID add = (*env)->GetStaticMethodID(env, calls, "add", "(II)I");
    jmethodID call_host = (*env)->GetStaticMethodID(env, calls, "callHost", "(I)I");

    double best_in = 1e18, best_out = 1e18;
    for (int round = 0; round < rounds; round++) {
        double start = now();
        jint sum = 0;
        for (int i = 0; i < count; i++) {
            sum = (*env)->CallStaticIntMethod(env, calls, add, sum, 1);
        }
        double middle = now();
        sum += (*env)->CallStaticIntMethod(env, calls, call_host, count);
        double end = now();
        if (sum != 2 * count) {
            return 1;
        }
        best_in = middle - start < best_in ? middle - start : best_in;
        best_out = end - middle < best_out ? end - middle : best_out;
    }
    printf("%f %f\n", best_in / count, best_out / count);
    return 0;
}
