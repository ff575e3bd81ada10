import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.IntSupplier;
import java.util.zip.*;

/** Each of Android's loaders defines its own copy of a class, and an archive's services are found. */
public class DexLoaders {
    public static class Counter implements IntSupplier {
        static int count;

        public int getAsInt() {
            return ++count;
        }
    }

    /** By reflection, since javac does not know these classes. */
    static ClassLoader make(String kind, List<Class<?>> types, Object... arguments) throws Exception {
        Class<?> type = Class.forName("dalvik.system." + kind + "ClassLoader");
        return (ClassLoader) type.getConstructor(types.toArray(Class<?>[]::new)).newInstance(arguments);
    }

    public static void main(String[] args) throws Exception {
        String name = "DexLoaders$Counter";
        byte[] code = DexLoaders.class.getResourceAsStream(name + ".class").readAllBytes();
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(Path.of("plug-in.jar")))) {
            out.putNextEntry(new ZipEntry(name + ".class"));
            out.write(code);
            out.putNextEntry(new ZipEntry("META-INF/services/java.util.function.IntSupplier"));
            out.write(name.getBytes());
        }
        Class<?> text = String.class, parent = ClassLoader.class;
        ClassLoader archive = make("Dex", List.of(text, text, text, parent), "plug-in.jar", null, null, null);
        ClassLoader memory = make("InMemoryDex", List.of(ByteBuffer.class, parent), ByteBuffer.wrap(code), null);
        for (ClassLoader loader : new ClassLoader[] {archive, memory, make("Path", List.of(text, parent), "", memory)}) {
            Class<?> type = loader.loadClass(name);
            IntSupplier counter = (IntSupplier) type.getConstructor().newInstance();
            System.out.println(type.getClassLoader().getClass().getSimpleName() + " " + counter.getAsInt());
        }
        for (IntSupplier service : ServiceLoader.load(IntSupplier.class, archive)) {
            System.out.println("service " + service.getAsInt());
        }
    }
}
