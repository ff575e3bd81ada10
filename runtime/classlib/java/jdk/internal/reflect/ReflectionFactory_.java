package jdk.internal.reflect;

import dalvik.run.Android;
import dalvik.run.Sandbox;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.access.JavaLangReflectAccess;

class ReflectionFactory_ {
    private static boolean noInflation;

    private JavaLangReflectAccess langReflectAccess;

    /** The calls that take as long as generating an accessor. Its code is not checked, so the sandbox has none. */
    static int inflationThreshold() {
        return Sandbox.ENABLED ? Integer.MAX_VALUE : 2000;
    }

    private static void checkInitted() {
        original$checkInitted();
        noInflation = false;
    }

    /** ART lets reflection set a static final field. The sandbox keeps those of the library as they are. */
    public FieldAccessor newFieldAccessor(Field field, boolean isOpened) {
        if (Android.ENABLED && isOpened && (~field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0
                && !Sandbox.guards(field.getDeclaringClass(), null)) {
            return UnsafeFieldAccessorFactory.newFieldAccessor(field, false);
        }
        return original$newFieldAccessor(field, isOpened);
    }

    private native FieldAccessor original$newFieldAccessor(Field field, boolean isOpened);

    /** Serialization's accessor is never generated, since DEX cannot run the constructor of another class. */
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
