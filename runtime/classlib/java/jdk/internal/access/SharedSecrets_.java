package jdk.internal.access;

import java.lang.ref.ReferenceAccess;
import java.lang.reflect.ReflectAccess_;
import jdk.internal.misc.Unsafe;

/** Makes on first use the secrets that HotSpot's boot sets, and keeps method handles out of the boot. */
class SharedSecrets_ {
    private static JavaLangAccess javaLangAccess;
    private static JavaLangReflectAccess javaLangReflectAccess;

    static {
        javaLangAccess = null;
    }

    public static JavaLangAccess getJavaLangAccess() {
        if (javaLangAccess == null) {
            System_.setJavaLangAccess();
        }
        return javaLangAccess;
    }

    public static JavaLangReflectAccess getJavaLangReflectAccess() {
        if (javaLangReflectAccess == null) {
            javaLangReflectAccess = ReflectAccess_.create();
        }
        return javaLangReflectAccess;
    }

    public static JavaLangRefAccess getJavaLangRefAccess() {
        return new ReferenceAccess();
    }

    private static void ensureClassInitialized(Class<?> holder) {
        Unsafe.getUnsafe().ensureClassInitialized(holder);
    }
}
