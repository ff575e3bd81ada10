import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

// options: --sandbox
// skip: gc
/** The library's classes as resources and in the jrt file system, both of which need no grant. */
public class LibraryAsFiles {
    public static void main(String[] args) throws Exception {
        FileSystem library = FileSystems.getFileSystem(URI.create("jrt:/"));
        for (String name : List.of("java/sql/Date.class", "java/util/Map$Entry.class")) {
            URL url = ClassLoader.getSystemResource(name);
            byte[] bytes = ClassLoader.getSystemResourceAsStream(name).readAllBytes();
            System.out.println(url + " " + Arrays.equals(bytes, url.openStream().readAllBytes())
                    + " " + Arrays.equals(bytes, Files.readAllBytes(Path.of(url.toURI()))));
        }
        System.out.println(String.class.getResource("Absent.class") + " " + ClassLoader.getSystemResource("org/json/JSONObject.class"));
        try {
            new URL("jrt:/java.sql/java/lang/String.class").openStream();
        } catch (IOException absent) {
            System.out.println("not in that module");
        }

        System.out.println(names(library.getPath("/packages/java.util.logging")));
        System.out.println(names(library.getPath("/modules/java.base/java/lang/annotation")));
        System.out.println(Files.exists(library.getPath("/packages/java.sql/java.sql/java/sql/Date.class")));
        try (FileSystem same = FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", System.getProperty("java.home")))) {
            System.out.println(names(same.getPath("/modules/java.transaction.xa")));
        }
        ModuleDescriptor sql = ModuleFinder.ofSystem().find("java.sql").get().descriptor();
        System.out.println(new TreeSet<>(sql.requires().stream().map(required -> required.name()).toList()) + " " + new TreeSet<>(sql.packages()));

        for (Class<?> type : List.of(Long.class, java.util.Optional.class, Deprecated.class, java.lang.constant.ClassDesc.class)) {
            describe(type.getResourceAsStream(type.getSimpleName() + ".class").readAllBytes());
        }
    }

    static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Prints the first few public members of a class file, with their signatures and constant values. */
    static void describe(byte[] file) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        in.skipNBytes(8);
        Object[] pool = new Object[in.readUnsignedShort()];
        for (int i = 1; i < pool.length; i++) {
            switch (in.readByte()) {
                case 1 -> pool[i] = in.readUTF();
                case 3 -> pool[i] = in.readInt();
                case 5, 6 -> pool[i++] = in.readLong();
                case 7, 8, 16 -> pool[i] = in.readUnsignedShort();
                case 15 -> in.skipNBytes(3);
                default -> in.skipNBytes(4);
            }
        }
        in.skipNBytes(2);
        System.out.println(pool[(Integer) pool[in.readUnsignedShort()]] + " extends " + pool[(Integer) pool[in.readUnsignedShort()]]);
        in.skipNBytes(2 * in.readUnsignedShort());
        for (int kind = 0; kind < 2; kind++) {
            for (int left = in.readUnsignedShort(), shown = 0; left > 0; left--) {
                boolean isPublic = (in.readUnsignedShort() & 1) != 0;
                String member = "  " + pool[in.readUnsignedShort()] + " " + pool[in.readUnsignedShort()] + " " + attributes(in, pool);
                if (isPublic && shown++ < 3) {
                    System.out.println(member);
                }
            }
        }
        System.out.println("  " + attributes(in, pool) + ", " + in.available() + " bytes left");
    }

    static List<Object> attributes(DataInputStream in, Object[] pool) throws IOException {
        List<Object> found = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            String name = (String) pool[in.readUnsignedShort()];
            int length = in.readInt();
            if (name.equals("Signature") || name.equals("ConstantValue")) {
                found.add(pool[in.readUnsignedShort()]);
            } else {
                in.skipNBytes(length);
                if (!List.of("Code", "SourceFile", "BootstrapMethods").contains(name)) {
                    found.add(name + ":" + length);
                }
            }
        }
        return found;
    }
}
