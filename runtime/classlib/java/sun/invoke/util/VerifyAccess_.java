package sun.invoke.util;

import dalvik.run.Sandbox;
import java.lang.invoke.MethodHandles.Lookup;

class VerifyAccess_ {
    /** A lookup in a class of the library is the library's own only if it has private access. */
    public static boolean isClassAccessible(Class<?> target, Class<?> lookup, Class<?> previousLookup, int modes) {
        if (Sandbox.guards(target, (modes & Lookup.PRIVATE) != 0 ? lookup : null)) {
            Sandbox.requireOffered(target);
        }
        return original$isClassAccessible(target, lookup, previousLookup, modes);
    }

    private static native boolean original$isClassAccessible(Class<?> target, Class<?> lookup, Class<?> previousLookup, int modes);
}
