// options: -Djava.system.class.loader=NamedSystemLoader$Launcher
import java.io.IOException;
import java.io.InputStream;

/** The loader that the property names is made before the program starts, and is asked for the main class. */
public class NamedSystemLoader {
    public static class Launcher extends ClassLoader {
        public Launcher(ClassLoader parent) {
            super("launcher", parent);
            try {
                getSystemClassLoader();
            } catch (IllegalStateException tooEarly) {
                System.out.println("there is no system loader yet");
            }
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.equals("NamedSystemLoader")) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = getResourceAsStream(name + ".class")) {
                byte[] file = in.readAllBytes();
                return defineClass(name, file, 0, file.length);
            } catch (IOException failure) {
                throw new ClassNotFoundException(name, failure);
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        ClassLoader system = ClassLoader.getSystemClassLoader();
        System.out.println(system.getName() + " loaded main: " + (NamedSystemLoader.class.getClassLoader() == system));
        System.out.println("its parent loaded it: " + (system.getClass().getClassLoader() == system.getParent()));
        System.out.println("the default parent: " + (new java.net.URLClassLoader(new java.net.URL[0]).getParent() == system));
        Thread thread = new Thread(() -> System.out.println("context: " + Thread.currentThread().getContextClassLoader().getName()));
        thread.start();
        thread.join();
    }
}
