import java.io.FilePermission;
import java.security.*;
import java.util.*;

/** The application's loader knows the packages of its classes, locks by name, and its domains have a policy. */
@SuppressWarnings({"deprecation", "removal"})
public class ApplicationLoader {
    static class Late {}

    public static void main(String[] args) throws Exception {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        System.out.println(Arrays.stream(loader.getDefinedPackages()).map(each -> "'" + each.getName() + "'").toList());
        System.out.println(loader.getDefinedPackage("") == ApplicationLoader.class.getPackage());
        System.out.println(loader.getDefinedPackage("java.util") + " " + loader.getDefinedPackage("absent"));
        System.out.println(Package.getPackage("java.util").getName());

        System.out.println("parallel: " + loader.isRegisteredAsParallelCapable());
        Thread other = new Thread(() -> {
            try {
                System.out.println(loader.loadClass("ApplicationLoader$Late"));
            } catch (ClassNotFoundException missing) {
                throw new AssertionError(missing);
            }
        });
        synchronized (loader) {
            other.start();
            other.join();
        }

        ProtectionDomain domain = ApplicationLoader.class.getProtectionDomain();
        for (Permission wanted : List.of(
                new PropertyPermission("java.version", "read"),
                new PropertyPermission("user.home", "read"),
                new FilePermission("notes", "write"))) {
            System.out.println(wanted + " " + domain.implies(wanted));
        }
        System.out.println(Policy.getInstance("JavaPolicy", null).getType());
    }
}
