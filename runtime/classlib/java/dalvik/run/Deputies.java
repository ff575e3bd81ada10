package dalvik.run;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;

/**
 * Beans, JMX, Swing and others reflect on whatever a program names. So in the sandbox only the core of the library may
 * reflect freely, and the rest, its deputies, can reach no more than a program could have them hand over.
 */
public final class Deputies {
    private Deputies() {}

    /** Throws if {@code caller} is a deputy, and may not use or open that member. */
    public static void check(Class<?> caller, Member member, boolean opens) {
        Class<?> holder = member.getDeclaringClass();
        if (caller == null || caller.getClassLoader() != null || holder.getClassLoader() != null || isCore(moduleOf(caller))) {
            return;
        }
        boolean isOwn = moduleOf(caller).equals(moduleOf(holder));
        if (Sandbox.isOffered(holder)) {
            if (opens && !isOwn && !Modifier.isPublic(member.getModifiers() & holder.getModifiers())) {
                throw Sandbox.denial(member);
            }
            return;
        }
        // Modules find their providers and singletons so. A call with no arguments cannot be given an address.
        boolean takesNothing = member instanceof Executable code && code.getParameterCount() == 0;
        if (!takesNothing || !(isOwn || member instanceof Constructor && !isCore(moduleOf(holder)))) {
            throw Sandbox.denial(member);
        }
    }

    private static boolean isCore(String module) {
        return module == null || module.equals("java.base") || module.equals("jdk.unsupported");
    }

    /** Null for a class in one of the overlay's own packages. */
    private static native String moduleOf(Class<?> type);
}
