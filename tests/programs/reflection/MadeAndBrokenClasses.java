import java.io.*;
import java.lang.reflect.Proxy;

/** What the library learns from the VM of a proxy's class, and of a class that cannot be initialized. */
public class MadeAndBrokenClasses {
    static class Broken implements Serializable {
        static int value = Integer.parseInt("none");
    }

    public static void main(String[] args) {
        ClassLoader loader = MadeAndBrokenClasses.class.getClassLoader();
        Object proxy = Proxy.newProxyInstance(loader, new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
        System.out.println(proxy.getClass().getProtectionDomain().getCodeSource());
        try {
            System.out.println(ObjectStreamClass.lookup(Broken.class).getSerialVersionUID());
        } catch (ExceptionInInitializerError | NoClassDefFoundError broken) {
            System.out.println("no serial form");
        }
    }
}
