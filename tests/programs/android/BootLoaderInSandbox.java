// The library has a loader in Android mode, and that opens nothing.
// options: --android --sandbox
// skip: gc eager
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;

public class BootLoaderInSandbox {
    public static void main(String[] args) throws Exception {
        ClassLoader boot = String.class.getClassLoader();
        attempt("internal class", () -> boot.loadClass("jdk.internal.misc.Unsafe").getMethod("getUnsafe").invoke(null));
        attempt("helper class", () -> boot.loadClass("dalvik.run.libcore.DeviceEnvironment").getField("VARIABLES").get(null));
        attempt("private field", () -> open(String.class.getDeclaredField("value")).get(""));
        attempt("array of a buffer", () -> open(ByteBuffer.allocateDirect(1).getClass().getDeclaredField("att")));
        attempt("address", () -> Buffer.class.getDeclaredField("address"));
        attempt("library's constant", () -> {
            open(Boolean.class.getField("TRUE")).set(null, false);
            return null;
        });
        attempt("handler as a deputy", () -> {
            Object proxy = Proxy.newProxyInstance(boot, new Class<?>[] {Callable.class},
                    (self, method, arguments) -> open(String.class.getDeclaredField("value")));
            return ((Callable<?>) proxy).call();
        });
        System.out.println("host's variable: " + System.getenv("HOME"));
    }

    static Field open(Field field) {
        field.setAccessible(true);
        return field;
    }

    static void attempt(String label, Callable<Object> step) {
        try {
            System.out.println(label + ": reached " + step.call());
        } catch (Exception refusal) {
            System.out.println(label + ": " + refusal.getClass().getSimpleName());
        }
    }
}
