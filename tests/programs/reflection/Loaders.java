import java.io.*;
import java.lang.invoke.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.Supplier;
import java.util.jar.*;

/** URLClassLoader, hidden classes and Lookup.defineClass, over a class file that the program writes itself. */
public class Loaders {
    /** A public class whose static method `name` returns the constant `text`. */
    static byte[] classFile(String name, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        out.writeInt(55);
        out.writeShort(10);
        for (String constant : List.of(name, "java/lang/Object", text, "name", "()Ljava/lang/String;", "Code")) {
            out.writeByte(1);
            out.writeUTF(constant);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2, 8, 0, 3});
        for (int word : new int[] {0x21, 7, 8, 0, 0, 1, 0x9, 4, 5, 1, 6, 0, 15, 1, 0, 0, 3}) {
            out.writeShort(word);
        }
        out.write(new byte[] {0x12, 9, (byte) 0xb0, 0, 0, 0, 0, 0, 0});
        return bytes.toByteArray();
    }

    static Object name(Class<?> type) throws Exception {
        return type.getMethod("name").invoke(null);
    }

    public static void main(String[] args) throws Throwable {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Implementation-Version", "4.2");
        Path jar = Files.createTempFile(Path.of("."), "plug in", ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            out.putNextEntry(new JarEntry("p/Plugin.class"));
            out.write(classFile("p/Plugin", "from the JAR"));
            out.putNextEntry(new JarEntry("p/a b.txt"));
            out.write(new byte[] {42});
        }
        try (URLClassLoader loader = new URLClassLoader("named", new URL[] {jar.toUri().toURL()}, null)) {
            Class<?> plugin = loader.loadClass("p.Plugin");
            System.out.println(name(plugin) + " " + plugin.getPackage().getImplementationVersion() + " " + plugin.getResourceAsStream("a b.txt").read());
            System.out.println(plugin.getProtectionDomain().getCodeSource().getLocation().equals(jar.toUri().toURL()));
        }
        Files.delete(jar);

        MethodHandles.Lookup lookup = MethodHandles.lookup();
        System.out.println(name(lookup.defineClass(classFile("Defined", "defined"))) + " " + Class.forName("Defined"));
        for (int i = 0; i < 2; i++) {
            MethodHandles.Lookup hidden = lookup.defineHiddenClassWithClassData(classFile("Ghost", "hidden"), i, true, MethodHandles.Lookup.ClassOption.NESTMATE);
            Class<?> ghost = hidden.lookupClass();
            System.out.println(name(ghost) + " " + ghost.isHidden() + " " + ghost.getName().startsWith("Ghost/") + " " + ghost.getNestHost() + " "
                    + MethodHandles.classData(hidden, "_", Integer.class));
        }
        try {
            Class.forName("Ghost");
        } catch (ClassNotFoundException expected) {
            System.out.println("no loader finds it");
        }
        MethodHandle target = lookup.findStatic(Class.forName("Defined"), "name", MethodType.methodType(String.class));
        CallSite site = LambdaMetafactory.metafactory(lookup, "get", MethodType.methodType(Supplier.class), MethodType.methodType(Object.class), target, target.type());
        System.out.println(((Supplier<?>) site.getTarget().invoke()).get() + " " + MethodHandleProxies.asInterfaceInstance(Supplier.class, target).get());
    }
}
