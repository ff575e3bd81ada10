/* A host that was written for a JVM. Its class path is its argument. */

#include <jni.h>
#include <pthread.h>
#include <stdio.h>

static JavaVM *vm;

static jint twice(JNIEnv *env, jclass holder, jint value) {
    (void)env, (void)holder;
    return 2 * value;
}

static void *call_from_thread(void *holder) {
    JNIEnv *env;
    (*vm)->AttachCurrentThread(vm, (void **)&env, NULL);
    (*env)->CallStaticVoidMethod(env, holder, (*env)->GetStaticMethodID(env, holder, "greet", "(I)V"), 21);
    (*vm)->DetachCurrentThread(vm);
    return NULL;
}

int main(int argc, char **argv) {
    JavaVMOption options[] = {{argv[argc - 1], NULL}, {"-Dshape=round", NULL}, {"-Xmx64m", NULL}, {"-Xnone", NULL}};
    JavaVMInitArgs arguments = {JNI_VERSION_10, 4, options, JNI_FALSE};
    JavaVM *found;
    JNIEnv *env;
    jsize count;
    setvbuf(stdout, NULL, _IONBF, 0);
    printf("%d ", JNI_GetDefaultJavaVMInitArgs(&arguments));
    printf("%d ", JNI_CreateJavaVM(&vm, (void **)&env, &arguments));
    arguments.ignoreUnrecognized = JNI_TRUE;
    printf("%d ", JNI_CreateJavaVM(&vm, (void **)&env, &arguments));
    printf("%d ", JNI_CreateJavaVM(&found, (void **)&found, &arguments));
    JNI_GetCreatedJavaVMs(&found, 1, &count);
    printf("%d %d\n", count, found == vm);

    jclass holder = (*env)->NewGlobalRef(env, (*env)->FindClass(env, "Hosted"));
    JNINativeMethod method = {"twice", "(I)I", (void *)twice};
    pthread_t thread;
    (*env)->RegisterNatives(env, holder, &method, 1);
    pthread_create(&thread, NULL, call_from_thread, holder);
    pthread_join(thread, NULL);
    (*env)->CallStaticVoidMethod(env, holder, (*env)->GetStaticMethodID(env, holder, "linger", "()V"));
    printf("%d ", (*vm)->DestroyJavaVM(vm));
    JNI_GetCreatedJavaVMs(&found, 1, &count);
    printf("%d\n", count);
    return 0;
}
