package java.lang.reflect;

import jdk.internal.access.JavaLangReflectAccess;

/** Lets {@code SharedSecrets} make this on first use. */
public final class ReflectAccess_ {
    public static JavaLangReflectAccess create() {
        return new ReflectAccess();
    }
}
