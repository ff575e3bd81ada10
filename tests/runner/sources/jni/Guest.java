import dalvik.system.DexClassLoader;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public class Guest {
    private static String secret = "mine";
    private long count;

    static {
        System.loadLibrary("guest");
    }

    static native Object reach(int how, Object given);
    static native void flail(long seed, Object[] objects);
    static native String mistyped();
    static native String readFile(String name);
    static native void writeFile(String name);
    static native String serial();
    static native boolean isKey(String guess);
    static native void spin();

    static String echo(String text) {
        return text;
    }

    /** A letter for each attempt: it was allowed, or denied, or was a fault. */
    static String attempts() {
        StringBuilder letters = new StringBuilder();
        for (int how = 0; how <= 27; how++) {
            try {
                letters.append(reach(how, List.of("element")) instanceof String ? 'a' : '?');
            } catch (SecurityException denied) {
                letters.append('d');
            } catch (Error error) {
                letters.append(error.getClass().getSimpleName().equals("NativeFault") ? 'f' : '!');
            }
        }
        return letters + " " + secret + " " + Thread.holdsLock(Guest.class);
    }

    /** How often the VM itself has failed, which a panic would show. */
    static int internalErrors(int calls) throws Exception {
        Object[] objects = {
            "text", new Guest(), new int[2], new boolean[2], new String[2], new char[2], new Error(), int.class, void.class,
            ByteBuffer.allocateDirect(8), Guest.class.getDeclaredField("count"), String.class.getMethod("length"),
        };
        int errors = 0;
        for (int seed = 0; seed < calls; seed++) {
            try {
                flail(seed, objects);
            } catch (Throwable thrown) {
                errors += thrown instanceof InternalError || thrown.getCause() instanceof InternalError ? 1 : 0;
            }
        }
        return errors;
    }

    static String sharedFile() throws Exception {
        writeFile("/data/local/tmp/shared");
        return Files.readString(Path.of("/data/local/tmp/shared"));
    }

    static Path unpack(String entry, String folder) throws Exception {
        Path file = Files.createDirectories(Path.of("/data/local/tmp", folder)).resolve("libtable.so");
        try (InputStream in = Guest.class.getResourceAsStream(entry)) {
            Files.copy(in, file);
        }
        return file;
    }

    static int unpacked(String entry) throws Exception {
        System.load(unpack(entry, "unpacked").toString());
        return Table.add(20, 22);
    }

    static Object inPlugin() throws Exception {
        String folder = unpack("/lib/arm64-v8a/libtable.so", "plugin").getParent().toString();
        ClassLoader loader = new DexClassLoader("granted/plugin.jar", null, folder, null);
        return loader.loadClass("Guest$Plugin").getMethod("run").invoke(null);
    }

    public static class Plugin {
        public static int run() {
            System.loadLibrary("table");
            return Table.add(1, 2);
        }
    }
}
