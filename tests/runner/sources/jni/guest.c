/* What an app's library may and may not do in the sandbox. */
#include "common.h"

#define NATIVE(type, name, ...) JNIEXPORT type Java_Guest_##name(JNIEnv *env, jclass guest, ##__VA_ARGS__)
#define STRING "Ljava/lang/String;"

int open(const char *, int, ...), close(int), strcmp(const char *, const char *), mkdir(const char *, int);
long read(int, void *, size_t), write(int, const void *, size_t);
const char *vendor_serial(void);

static jobject call(JNIEnv *env, jobject receiver, const char *name, const char *signature, jobject argument) {
    jmethodID method = J(GetMethodID, J(GetObjectClass, receiver), name, signature);
    return method ? J(CallObjectMethod, receiver, method, argument) : NULL;
}

/* Has reflection open a field of String, which it would do for the library. */
static void *open_field(JNIEnv *env) {
    jobject field = call(env, J(FindClass, "java/lang/String"), "getDeclaredField", "(" STRING ")Ljava/lang/reflect/Field;", J(NewStringUTF, "value"));
    J(CallVoidMethod, field, J(GetMethodID, J(GetObjectClass, field), "setAccessible", "(Z)V"), JNI_TRUE);
    jthrowable thrown = J(ExceptionOccurred);
    J(ExceptionClear);
    return J(NewGlobalRef, thrown);
}

static void *open_field_on_thread(void *vm) {
    JNIEnv *env;
    (*(JavaVM *)vm)->AttachCurrentThread(vm, (void **)&env, NULL);
    return open_field(env);
}

static jthrowable thrown_at_load;

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6);
    thrown_at_load = open_field(env);
    return JNI_VERSION_1_6;
}

NATIVE(jobject, reach, jint how, jobject given) {
    jstring text = J(NewStringUTF, "text");
    jclass string = J(GetObjectClass, text), object = J(FindClass, "java/lang/Object");
    jmethodID echo = J(GetStaticMethodID, guest, "echo", "(" STRING ")" STRING), method;
    jfieldID secret = J(GetStaticFieldID, guest, "secret", STRING);
    JNINativeMethod native = {"intern", "()" STRING, open_field};
    JavaVM *vm;
    unsigned long thread;
    void *thrown;
    switch (how) {
    case 0: return J(GetStaticObjectField, guest, secret);
    case 1: return call(env, given, "get", "(I)Ljava/lang/Object;", 0);
    case 2: return J(FindClass, "jdk/internal/misc/Unsafe");
    case 3: return (jobject)J(GetFieldID, string, "value", "[B");
    case 4: return (jobject)J(GetMethodID, string, "<init>", "([BB)V");
    case 5: return J(AllocObject, string);
    case 6: J(CallVoidMethod, text, J(GetMethodID, string, "<init>", "()V")); break;
    case 7: return J(CallNonvirtualObjectMethod, text, object, J(GetMethodID, object, "toString", "()" STRING));
    case 8: return J(NewObject, string, J(GetMethodID, object, "<init>", "()V"));
    case 9: J(SetStaticObjectField, string, J(GetStaticFieldID, string, "CASE_INSENSITIVE_ORDER", "Ljava/util/Comparator;"), NULL); break;
    case 10: J(RegisterNatives, string, &native, 1); break;
    case 11: return J(DefineClass, "A", NULL, (const jbyte *)"", 0);
    case 12: J(Throw, thrown_at_load); break;
    case 13:
        J(GetJavaVM, &vm);
        pthread_create(&thread, NULL, open_field_on_thread, vm);
        pthread_join(thread, &thrown);
        J(Throw, thrown);
        break;
    case 14: return (jobject)((char *)text + 1024 * 100);
    case 15: J(DeleteLocalRef, text), J(NewStringUTF, "in its place"); return text;
    case 16: return J(CallStaticObjectMethod, guest, (jmethodID)((char *)echo + (16 << 12)), text);
    case 17: return J(GetStaticObjectField, guest, (jfieldID)((char *)secret + (1 << 12)));
    case 18: return J(CallStaticObjectMethod, guest, echo, guest);
    case 19: J(SetStaticObjectField, guest, secret, guest); break;
    case 20: J(SetStaticIntField, guest, secret, 8); break;
    case 21:
        method = J(GetMethodID, string, "trim", "()" STRING);
        return J(CallObjectMethod, guest, method);
    case 22: J(GetIntArrayElements, J(NewByteArray, 4), NULL); break;
    case 23: J(GetStringUTFRegion, text, 0, 4, (char *)8); break;
    case 24: return J(NewDirectByteBuffer, (void *)8, 8);
    case 25: J(Throw, text); break;
    case 26: J(GetStringLength, (jstring)0x1000); break;
    case 27: J(MonitorEnter, guest), *(volatile int *)8 = 1;
    }
    return NULL;
}

/* Calls a few of JNI's functions, with arguments that were each good for some function. */
NATIVE(void, flail, jlong seed, jobjectArray objects) {
    enum { SLOTS = 236, OBJECTS = 12 };
    static long scratch[64];
    jclass string = J(FindClass, "java/lang/String");
    long pool[32] = {
        0, 1, 2, -1, 0x7fffffff, (long)scratch, (long)"secret", (long)STRING, (long)"(", (long)"[I", (long)guest, (long)string,
        (long)J(GetStaticMethodID, guest, "echo", "(" STRING ")" STRING), (long)J(GetMethodID, string, "concat", "(" STRING ")" STRING),
        (long)J(GetMethodID, string, "<init>", "([C)V"), (long)J(GetMethodID, guest, "<init>", "()V"),
        (long)J(GetStaticFieldID, guest, "secret", STRING), (long)J(GetFieldID, guest, "count", "J"),
    };
    for (int i = 0; i < OBJECTS; i++) pool[20 + i] = (long)J(GetObjectArrayElement, objects, i);
    for (int round = 0; round < 8; round++) {
        unsigned long bits = (seed = seed * 6364136223846793005 + 1442695040888963407) >> 16 & 0xffffffffffff;
        long (*function)(JNIEnv *, long, long, long, long, long) = ((void **)*env)[(bits >> 30) % SLOTS];
        pool[18 + round % 2] = function(env, pool[bits & 31], pool[bits >> 5 & 31], pool[bits >> 10 & 31], pool[bits >> 15 & 31], pool[bits >> 20 & 31]);
    }
}

NATIVE(jstring, mistyped) { return guest; }

NATIVE(jstring, readFile, jstring name) {
    char text[32] = "";
    int file = open(J(GetStringUTFChars, name, NULL), 0);
    return J(NewStringUTF, file >= 0 && read(file, text, sizeof text - 1) > 0 ? text : "denied");
}

NATIVE(void, writeFile, jstring name) {
    enum { WRITE_ONLY = 1, CREATE = 0100 };
    int file = open(J(GetStringUTFChars, name, NULL), WRITE_ONLY | CREATE, 0600);
    write(file, "by C", 4);
    close(file);
}

NATIVE(jstring, serial) { return J(NewStringUTF, vendor_serial()); }
NATIVE(jboolean, isKey, jstring guess) { return !strcmp(J(GetStringUTFChars, guess, NULL), "s3cret"); }
NATIVE(void, spin) { for (;;) __asm__ volatile(""); }
