import java.io.InputStream;
import java.util.*;
import java.util.concurrent.Callable;

/** Two loaders that each have a class of one name cannot pass the one for the other. */
public class LoaderConstraints {
    public static class Box {
        public int value = 7;
    }

    public static class Host {
        public static Box shared = new Box();

        public static Box make() { return new Box(); }

        public static Late[] none() { return null; }

        public int open(Box box) { return 0; }
    }

    public static class Late {}

    public interface Opener {
        int open(Box box);
    }

    public static class Calls implements Callable<Object> {
        public Object call() { return Host.make().value; }
    }

    public static class Reads implements Callable<Object> {
        public Object call() { return Host.shared.value; }
    }

    public static class Overrides extends Host implements Callable<Object> {
        public int open(Box box) { return box.value; }

        public Object call() { return useAsHost(this); }
    }

    public static class Implements implements Opener, Callable<Object> {
        public int open(Box box) { return box.value; }

        public Object call() { return useAsOpener(this); }
    }

    /** Neither loader knows the class when the call is linked. */
    public static class LoadsLater implements Callable<Object> {
        public Object call() {
            Host.none();
            loadLate();
            return new Late().getClass().getName();
        }
    }

    public static int useAsHost(Host host) { return host.open(new Box()); }

    public static int useAsOpener(Opener opener) { return opener.open(new Box()); }

    public static Object loadLate() { return new Late(); }

    /** Has its own copy of some classes, and its parent's of the rest. */
    static class Copier extends ClassLoader {
        final List<String> copied;

        Copier(String... copied) {
            this.copied = Arrays.stream(copied).map(name -> "LoaderConstraints$" + name).toList();
        }

        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!copied.contains(name)) return super.loadClass(name, resolve);
            if (findLoadedClass(name) != null) return findLoadedClass(name);
            try (InputStream file = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException cause) {
                throw new ClassNotFoundException(name, cause);
            }
        }
    }

    static Object run(String... copied) throws Exception {
        try {
            Class<?> plugin = new Copier(copied).loadClass("LoaderConstraints$" + copied[0]);
            return ((Callable<?>) plugin.getConstructor().newInstance()).call();
        } catch (LinkageError error) {
            return error.getClass().getName() + " " + error.getMessage().startsWith("loader constraint violation");
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println("LoadsLater: " + run("LoadsLater", "Late") + ", " + run("LoadsLater"));
        for (String plugin : List.of("Calls", "Reads", "Overrides", "Implements")) {
            System.out.println(plugin + ": " + run(plugin, "Box") + ", " + run(plugin));
            System.gc();
        }
    }
}
