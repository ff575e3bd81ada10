import java.security.Permission;

// exit: 5
/** A security manager that gives its own answers, as build tools and test runners install one. */
@SuppressWarnings("removal")
public class TrappedExit {
    static class Trap extends SecurityManager {
        @Override
        public void checkPermission(Permission permission) {
            if (permission.getName().equals("secret")) {
                throw new SecurityException("not " + permission.getName());
            }
        }

        @Override
        public void checkExit(int status) {
            throw new SecurityException("exit " + status);
        }
    }

    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("allowed");
        } catch (SecurityException denied) {
            System.out.println(denied.getMessage());
        }
    }

    public static void main(String[] args) throws Exception {
        System.setSecurityManager(new Trap());
        System.out.println(System.getSecurityManager().getClass());
        attempt(() -> System.exit(3));
        attempt(() -> System.getProperty("secret"));
        attempt(() -> System.getProperty("public"));
        Thread other = new Thread(() -> attempt(() -> Runtime.getRuntime().halt(4)));
        other.start();
        other.join();
        System.out.printf("%s %d%n", java.time.ZoneId.of("Europe/Vienna"), Trap.class.getDeclaredMethods().length);
        System.setSecurityManager(null);
        System.exit(5);
    }
}
