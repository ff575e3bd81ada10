package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import jdk.internal.access.JavaLangReflectAccess;

/** Never generates an accessor: their code breaks the rules of access and construction. */
class ReflectionFactory_ {
    private static boolean noInflation;

    private JavaLangReflectAccess langReflectAccess;

    static int inflationThreshold() {
        return Integer.MAX_VALUE;
    }

    private static void checkInitted() {
        original$checkInitted();
        noInflation = false;
    }

    private final Constructor<?> generateConstructor(Class<?> allocated, Constructor<?> inherited) {
        Constructor<?> made = langReflectAccess.newConstructor(
                inherited.getDeclaringClass(),
                inherited.getParameterTypes(),
                inherited.getExceptionTypes(),
                inherited.getModifiers(),
                langReflectAccess.getConstructorSlot(inherited),
                langReflectAccess.getConstructorSignature(inherited),
                langReflectAccess.getConstructorAnnotations(inherited),
                langReflectAccess.getConstructorParameterAnnotations(inherited));
        langReflectAccess.setConstructorAccessor(made, new InheritedConstructorAccessor(allocated, inherited));
        made.setAccessible(true);
        return made;
    }

    private static native void original$checkInitted();
}
