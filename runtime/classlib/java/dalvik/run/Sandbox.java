package dalvik.run;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.Buffer;

/**
 * Keeps a program in the sandbox away from the library's internals, where it could reach raw memory. The natives
 * deny everything else themselves.
 */
public final class Sandbox {
    public static final boolean ENABLED = isEnabled();

    private Sandbox() {}

    /** Whether {@code caller} is confined, and {@code target} belongs to the library. */
    public static boolean guards(Class<?> target, Class<?> caller) {
        return ENABLED && target.getClassLoader() == null && (caller == null || caller.getClassLoader() != null);
    }

    public static SecurityException denial(Object what) {
        return new SecurityException("the sandbox denies access to " + what + advice());
    }

    /** False for one of the library's internals, in the sandbox. */
    public static native boolean isOffered(Class<?> target);

    /** Throws if the class is one that the library does not mean for programs. */
    public static native void requireOffered(Class<?> target);

    /**
     * Whether reflection pretends that a field is not there. Libraries look for a buffer's address to learn if they
     * can use raw memory, and open each field of {@code sun.misc.Unsafe} in turn to find its instance.
     */
    public static boolean hides(Field field) {
        String name = field.getName();
        return field.getDeclaringClass() == Buffer.class && name.equals("address")
                || isUnsafe(field.getDeclaringClass()) && name.equals("theInternalUnsafe");
    }

    /** Whether a program may open this member of the library, even if it is not public. */
    public static boolean opens(Member member) {
        return leadsToUnsafe(member) || Android.ENABLED && isOfOpenFramework(member);
    }

    /**
     * Apps reach into these parts of Android by reflection. They are plain Java that can do no more than a program
     * could: whatever has more power stays in a native method, or in a class of {@code dalvik.run}.
     */
    private static boolean isOfOpenFramework(Member member) {
        String name = member.getDeclaringClass().getName();
        boolean isOpen = name.startsWith("android.app.")
                || name.startsWith("android.content.")
                || name.startsWith("android.view.")
                || name.startsWith("dalvik.system.") && !name.startsWith("dalvik.system.ArchiveHandler");
        return isOpen && !Modifier.isNative(member.getModifiers());
    }

    /** Whether a member of the library is one of the ways to an instance of {@code sun.misc.Unsafe}. */
    private static boolean leadsToUnsafe(Member member) {
        return isUnsafe(member.getDeclaringClass()) && (member instanceof Constructor || member.getName().equals("theUnsafe"));
    }

    private static boolean isUnsafe(Class<?> type) {
        return type.getClassLoader() == null && type.getName().equals("sun.misc.Unsafe");
    }

    private static native String advice();

    private static native boolean isEnabled();
}
