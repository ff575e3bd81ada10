/* What only a library of the host's does. It is linked against the JDK's libjvm.so and libjava.so. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "common.h"

#define NATIVE(type, name, ...) JNIEXPORT type Java_Linked_##name(JNIEnv *env, jclass linked, ##__VA_ARGS__)

void JNU_ThrowIOException(JNIEnv *env, const char *message);

static int loads;

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    loads++;
    return JNI_VERSION_10;
}

JNIEXPORT void JNI_OnUnload(JavaVM *vm, void *reserved) { puts("unloaded"), fflush(stdout); }

NATIVE(jint, loads) {
    J(GetStaticFieldID, linked, "number", "I");
    return loads;
}

NATIVE(void, findVm) {
    JavaVM *own, *found;
    jsize count;
    J(GetJavaVM, &own);
    JNI_GetCreatedJavaVMs(&found, 1, &count);
    JNU_ThrowIOException(env, count == 1 && found == own ? "found" : "lost");
}

/* Writes through one descriptor, and gives the other a file to read. */
NATIVE(void, useDescriptors, jobject written, jobject read) {
    jfieldID fd = J(GetFieldID, J(GetObjectClass, written), "fd", "I");
    if (write(J(GetIntField, written, fd), "by C", 4) == 4) J(SetIntField, read, fd, open("descriptor.txt", O_RDONLY));
}

static void *attach_and_end(void *vm) {
    JNIEnv *env;
    (*(JavaVM *)vm)->AttachCurrentThread(vm, (void **)&env, NULL);
    return NULL;
}

NATIVE(void, forgetToDetach) {
    JavaVM *vm;
    unsigned long thread;
    J(GetJavaVM, &vm);
    pthread_create(&thread, NULL, attach_and_end, vm);
    pthread_join(thread, NULL);
}

NATIVE(void, stay, jobject thread) {
    J(CallVoidMethod, thread, J(GetMethodID, J(GetObjectClass, thread), "start", "()V"));
    for (;;) pause();
}

NATIVE(jstring, misuse, jint how) {
    jstring text = J(NewStringUTF, "text");
    switch (how) {
    case 0: J(FatalError, "gave up"); break;
    case 1: J(DeleteLocalRef, text), J(NewStringUTF, "in its place"); break;
    case 2: J(GetStaticLongField, linked, J(GetStaticFieldID, linked, "number", "I")); break;
    case 3: J(CallStaticObjectMethod, linked, J(GetStaticMethodID, linked, "echo", "(Ljava/lang/String;)Ljava/lang/String;"), linked); break;
    case 4: return linked;
    case 5: J(DeleteGlobalRef, text); break;
    case 6: J(ReleaseStringUTFChars, text, "not lent"); break;
    case 8: J(GetStringLength, (jstring)0x1000); break;
    case 9: *(volatile int *)8 = 1; break;
    default: J(FindClass, "no/Such"), J(GetStringLength, text), J(ExceptionClear);
    }
    return text;
}
