#include <jni.h>

#define REPEAT(step) \
    jint sum = 0; \
    for (jint i = 0; i < count; i++) { step; } \
    return sum

JNIEXPORT jint Java_Crossings_add(JNIEnv *env, jclass class, jint a, jint b) { return a + b; }

JNIEXPORT jint Java_Crossings_addIfGiven(JNIEnv *env, jobject this, jint a, jobject given) { return a + (given != NULL); }

JNIEXPORT jint Java_Crossings_callStatic(JNIEnv *env, jclass class, jint count) {
    jmethodID add = (*env)->GetStaticMethodID(env, class, "addInJava", "(II)I");
    REPEAT(sum = (*env)->CallStaticIntMethod(env, class, add, sum, 1));
}

JNIEXPORT jint Java_Crossings_callVirtual(JNIEnv *env, jobject this, jint count) {
    jmethodID add = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, this), "addStep", "(I)I");
    REPEAT(sum = (*env)->CallIntMethod(env, this, add, sum));
}

JNIEXPORT jint Java_Crossings_readField(JNIEnv *env, jobject this, jint count) {
    jfieldID step = (*env)->GetFieldID(env, (*env)->GetObjectClass(env, this), "step", "I");
    REPEAT(sum += (*env)->GetIntField(env, this, step));
}

JNIEXPORT jint Java_Crossings_readRegion(JNIEnv *env, jclass class, jintArray ones, jint count) {
    jint copy[4];
    REPEAT((*env)->GetIntArrayRegion(env, ones, 0, 4, copy); sum += copy[3]);
}

JNIEXPORT jint Java_Crossings_readCritical(JNIEnv *env, jclass class, jintArray ones, jint count) {
    REPEAT(jint *elements = (*env)->GetPrimitiveArrayCritical(env, ones, NULL); sum += elements[3];
           (*env)->ReleasePrimitiveArrayCritical(env, ones, elements, JNI_ABORT));
}

JNIEXPORT jint Java_Crossings_readString(JNIEnv *env, jclass class, jstring text, jint count) {
    REPEAT(const char *bytes = (*env)->GetStringUTFChars(env, text, NULL); sum += bytes[0] - '0';
           (*env)->ReleaseStringUTFChars(env, text, bytes));
}
