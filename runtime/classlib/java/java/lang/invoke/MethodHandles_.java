package java.lang.invoke;

import dalvik.run.Sandbox;
import java.lang.invoke.MethodHandles.Lookup;

class MethodHandles_ {
    public static Lookup privateLookupIn(Class<?> target, Lookup caller) throws IllegalAccessException {
        if (Sandbox.guards(target, caller.lookupClass())) {
            throw Sandbox.denial(target);
        }
        return original$privateLookupIn(target, caller);
    }

    private static native Lookup original$privateLookupIn(Class<?> target, Lookup caller) throws IllegalAccessException;
}
