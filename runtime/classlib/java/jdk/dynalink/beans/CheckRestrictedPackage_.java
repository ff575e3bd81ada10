package jdk.dynalink.beans;

import dalvik.run.Sandbox;

class CheckRestrictedPackage_ {
    /** For an object of an internal class, this makes the linker use the methods of its public supertypes. */
    static boolean isRestrictedClass(Class<?> type) {
        return !Sandbox.isOffered(type) || original$isRestrictedClass(type);
    }

    private static native boolean original$isRestrictedClass(Class<?> type);
}
