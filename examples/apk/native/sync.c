/* Keeps a token that only an app of the right package can have. */
#include <jni.h>

int strcmp(const char *, const char *);

static const unsigned char hidden[] = {22, 1, 15, 14, 93, 91, 3, 29, 15, 66, 77, 6};

static jstring package_name(JNIEnv *env) {
    jclass threads = (*env)->FindClass(env, "android/app/ActivityThread");
    jmethodID current = (*env)->GetStaticMethodID(env, threads, "currentPackageName", "()Ljava/lang/String;");
    return (*env)->CallStaticObjectMethod(env, threads, current);
}

JNIEXPORT jstring Java_notes_Sync_secret(JNIEnv *env, jclass sync, jstring name) {
    char text[sizeof hidden + 1];
    if (strcmp((*env)->GetStringUTFChars(env, name, 0), "token")) return 0;
    const char *key = (*env)->GetStringUTFChars(env, package_name(env), 0);
    for (unsigned i = 0; i < sizeof hidden; i++) text[i] = hidden[i] ^ key[i];
    text[sizeof hidden] = 0;
    return (*env)->NewStringUTF(env, text);
}
