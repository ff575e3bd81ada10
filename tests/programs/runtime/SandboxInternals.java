// options: --sandbox

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;

/** In the sandbox the library's internals are closed, while reflection on everything else still works. */
public class SandboxInternals {
    private static int own = 7;

    record Point(int x) {}

    static void attempt(String label, Callable<?> action) {
        try {
            System.out.println(label + ": " + action.call());
        } catch (Exception refused) {
            Throwable cause = refused instanceof InvocationTargetException ? refused.getCause() : refused;
            System.out.println(label + ": " + cause.getClass().getSimpleName());
        }
    }

    static boolean open(AccessibleObject member) {
        member.setAccessible(true);
        return true;
    }

    public static void main(String[] args) throws Exception {
        Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
        MethodType getter = MethodType.methodType(unsafe);
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        attempt("linking", () -> sun.reflect.ReflectionFactory.getReflectionFactory());
        attempt("reflection", () -> unsafe.getMethod("getUnsafe").invoke(null));
        attempt("opening a public internal", () -> open(unsafe.getMethod("getUnsafe")));
        attempt("opening a private field", () -> open(String.class.getDeclaredField("value")));
        attempt("trying to", () -> String.class.getDeclaredField("value").trySetAccessible());
        attempt("lookup", () -> lookup.findStatic(unsafe, "getUnsafe", getter));
        attempt("public lookup", () -> MethodHandles.publicLookup().findStatic(unsafe, "getUnsafe", getter));
        attempt("private lookup", () -> MethodHandles.privateLookupIn(String.class, lookup));
        attempt("the overlay's own", () -> Class.forName("java.lang.reflect.ReflectAccess").getMethod("create").invoke(null));
        attempt("watching", () -> Path.of(".").register(FileSystems.getDefault().newWatchService(), StandardWatchEventKinds.ENTRY_CREATE));

        attempt("own field", () -> open(SandboxInternals.class.getDeclaredField("own")));
        attempt("public method", () -> open(List.class.getMethod("size")));
        attempt("own lookup", () -> lookup.findStaticVarHandle(SandboxInternals.class, "own", int.class).get());
        attempt("proxy", () -> Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (proxy, method, all) -> "made").toString());
        attempt("direct buffer", () -> java.nio.ByteBuffer.allocateDirect(8).putInt(0, 5).getInt(0));
        attempt("locale data", () -> String.format(Locale.GERMANY, "%,.1f %s", 1234.5, new Point(1)));
    }
}
