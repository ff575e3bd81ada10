/* Goes through JNI's table. It is built for the host and for arm64, and Table.out is what HotSpot prints. */
#include "common.h"

#define NATIVE(type, name, ...) JNIEXPORT type Java_Table_##name(JNIEnv *env, jclass table, ##__VA_ARGS__)
#define MANY "(ZBCSIJFDLjava/lang/String;FDFDFDFDFBSIJLjava/lang/String;)Ljava/lang/String;"

static JavaVM *vm;
static jobject kept, watched;

NATIVE(jstring, many, jboolean z, jbyte b, jchar c, jshort s, jint i, jlong j, jfloat f1, jdouble d1, jstring first, jfloat f2,
       jdouble d2, jfloat f3, jdouble d3, jfloat f4, jdouble d4, jfloat f5, jdouble d5, jfloat f6, jbyte b2, jshort s2, jint i2,
       jlong j2, jstring last) {
    jmethodID show = J(GetStaticMethodID, table, "show", MANY);
    return J(CallStaticObjectMethod, table, show, z, b, c, s, i, j, f1, d1, first, f2, d2, f3, d3, f4, d4, f5, d5, f6, b2, s2, i2, j2, last);
}

/* One of each shape that compiled code calls directly. */
NATIVE(jint, add, jint a, jint b) { return a + b; }
NATIVE(jdouble, scale, jfloat a, jlong b, jdouble c) { return a * b + c; }
NATIVE(jbyte, narrow, jint value) { return value; }
NATIVE(jboolean, isOdd, jint value) { return value & 1; }
NATIVE(jobject, pick, jint which, jobject a, jlong x, jobject b, jint y, jobject c, jlong z, jobject d) {
    return (jobject[]){a, b, c, d}[(which + x + y + z) & 3];
}
JNIEXPORT jobject Java_Table_self(JNIEnv *env, jobject this, jint a, jint b, jint c, jint d, jobject other, jfloat f) {
    return a + b + c + d > f ? this : other;
}

static jobject call_with_list(JNIEnv *env, jobject receiver, jclass holder, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    jobject result = holder ? J(CallNonvirtualObjectMethodV, receiver, holder, method, list) : J(CallObjectMethodV, receiver, method, list);
    va_end(list);
    return result;
}

NATIVE(jobjectArray, calls, jclass base, jclass derived) {
    jmethodID greet = J(GetMethodID, base, "greet", "(FILjava/lang/String;)Ljava/lang/String;");
    jobject object = J(NewObject, derived, J(GetMethodID, derived, "<init>", "(J)V"), (jlong)1 << 40);
    jvalue values[] = {{.f = 1.5f}, {.i = -3}, {.l = J(NewStringUTF, "array")}};
    jobject results[] = {
        J(CallObjectMethod, object, greet, 0.5f, 1, NULL),
        J(CallNonvirtualObjectMethod, object, base, greet, 0.25f, 2, NULL),
        call_with_list(env, object, NULL, greet, 2.5f, 3, values[2].l),
        call_with_list(env, object, base, greet, 3.5f, 4, NULL),
        J(CallObjectMethodA, object, greet, values),
        J(CallNonvirtualObjectMethodA, J(AllocObject, derived), base, greet, values),
        J(ToReflectedMethod, base, greet, JNI_FALSE),
        J(GetSuperclass, derived),
    };
    jobjectArray array = J(NewObjectArray, 8, J(FindClass, "java/lang/Object"), NULL);
    for (int i = 0; i < 8; i++) J(SetObjectArrayElement, array, i, results[i]);
    return array;
}

/* Passes a value from a getter through an instance field, a static one, a region and a copy of an array. */
#define RELAY(Type, type, letter) { \
    jfieldID own = J(GetFieldID, class, "own" #Type, letter), shared = J(GetStaticFieldID, class, "shared" #Type, letter); \
    J(Set##Type##Field, values, own, J(Call##Type##Method, values, J(GetMethodID, class, "get" #Type, "()" letter))); \
    type value = J(Get##Type##Field, values, own), last; \
    jarray array = J(New##Type##Array, 3); \
    J(Set##Type##ArrayRegion, array, 1, 1, &value); \
    type *elements = J(Get##Type##ArrayElements, array, NULL); \
    elements[2] = elements[1]; \
    J(Release##Type##ArrayElements, array, elements, 0); \
    J(Get##Type##ArrayRegion, array, 2, 1, &last); \
    J(SetStatic##Type##Field, class, shared, last); \
    right += J(GetStatic##Type##Field, class, shared) == value; \
    J(DeleteLocalRef, array); \
}

NATIVE(jint, relay, jobject values) {
    jclass class = J(GetObjectClass, values);
    jint right = 0;
    RELAY(Boolean, jboolean, "Z") RELAY(Byte, jbyte, "B") RELAY(Char, jchar, "C") RELAY(Short, jshort, "S")
    RELAY(Int, jint, "I") RELAY(Long, jlong, "J") RELAY(Float, jfloat, "F") RELAY(Double, jdouble, "D")
    return right;
}

NATIVE(jstring, reverse, jstring text) {
    jchar reversed[16];
    jsize length = J(GetStringLength, text);
    const jchar *units = J(GetStringCritical, text, NULL);
    for (int i = 0; i < length; i++) reversed[i] = units[length - 1 - i];
    J(ReleaseStringCritical, text, units);
    return J(NewString, reversed, length);
}

NATIVE(jstring, throughUtf, jstring text, jint start, jint count) {
    char part[32];
    J(GetStringUTFRegion, text, start, count, part);
    if (J(ExceptionCheck)) return NULL;
    jstring middle = J(NewStringUTF, part);
    const char *bytes = J(GetStringUTFChars, middle, NULL);
    jstring result = bytes[J(GetStringUTFLength, middle)] ? NULL : J(NewStringUTF, bytes);
    J(ReleaseStringUTFChars, middle, bytes);
    return result;
}

NATIVE(void, shift, jintArray from, jintArray to) {
    jint *source = J(GetPrimitiveArrayCritical, from, NULL), *target = J(GetPrimitiveArrayCritical, to, NULL);
    target[0] = source[1];
    J(ReleasePrimitiveArrayCritical, to, target, 0);
    J(ReleasePrimitiveArrayCritical, from, source, 0);
}

NATIVE(jobject, tail, jobject buffer) {
    char *bytes = J(GetDirectBufferAddress, buffer);
    if (!bytes) return NULL;
    bytes[1] = bytes[0] + 1;
    return J(NewDirectByteBuffer, bytes + 1, J(GetDirectBufferCapacity, buffer) - 1);
}

NATIVE(void, keep, jobject object) {
    J(DeleteGlobalRef, kept);
    kept = J(NewGlobalRef, object);
    if (object) watched = J(NewWeakGlobalRef, object);
}

NATIVE(jobject, watched) {
    J(PushLocalFrame, 2);
    return J(PopLocalFrame, J(NewLocalRef, watched));
}

NATIVE(void, fail, jint how) {
    jint word;
    switch (how) {
    case 0: J(ThrowNew, J(FindClass, "java/io/IOException"), "from C"); break;
    case 1: J(FindClass, "no/Such"); break;
    case 2: J(GetMethodID, table, "add", "(II)I"); break;
    case 3: J(GetStaticFieldID, table, "none", "I"); break;
    case 4: J(GetIntArrayRegion, J(NewIntArray, 2), 2, 1, &word); break;
    case 5: J(SetObjectArrayElement, J(NewObjectArray, 1, table, NULL), 0, table); break;
    case 6: J(AllocObject, J(FindClass, "java/lang/Runnable")); break;
    case 7: J(MonitorExit, table); break;
    case 8: J(CallStaticVoidMethod, table, J(GetStaticMethodID, table, "fail", "(I)V"), how); break;
    default: {
        J(NewIntArray, -1);
        jthrowable thrown = J(ExceptionOccurred);
        J(ExceptionClear);
        J(Throw, thrown);
    }
    }
}

static void *visit(void *table) {
    JNIEnv *env;
    JavaVMAttachArgs arguments = {JNI_VERSION_1_6, "visitor", NULL};
    long was_detached = (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6) == JNI_EDETACHED;
    (*vm)->AttachCurrentThread(vm, (void **)&env, &arguments);
    J(MonitorEnter, table);
    J(CallStaticVoidMethod, table, J(GetStaticMethodID, table, "arrive", "()V"));
    return (void *)(long)(was_detached && (*vm)->DetachCurrentThread(vm) == JNI_OK);
}

static jboolean spawn(JNIEnv *env, jclass table) {
    unsigned long thread;
    void *result;
    pthread_create(&thread, NULL, visit, J(NewGlobalRef, table));
    pthread_join(thread, &result);
    return result != NULL;
}

static jint subtract(JNIEnv *env, jclass table, jint a, jint b) { return a - b; }

NATIVE(void, rebind, jboolean subtracts) {
    JNINativeMethod method = {"add", "(II)I", subtract};
    subtracts ? J(RegisterNatives, table, &method, 1) : J(UnregisterNatives, table);
}

JNIEXPORT jint JNI_OnLoad(JavaVM *loader, void *reserved) {
    JNIEnv *env;
    JNINativeMethod method = {"spawn", "()Z", spawn};
    vm = loader;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_6);
    J(RegisterNatives, J(FindClass, "Table"), &method, 1);
    return JNI_VERSION_1_6;
}
