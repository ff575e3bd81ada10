// ART's messages and frames, in both tiers, and what reflection and System say on a device.
// options: --android
// skip: gc
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.zip.CRC32;

public class ArtRuntime {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String value();

        int[] counts() default {1, 2};
    }

    public interface Limits {
        int LIMIT = 3;

        default void beta(String text) {}
    }

    public static class Base implements Limits {
        public int inherited;

        public void beta(int first, int second) {}
    }

    @Tag("box")
    public static class Box extends Base {
        public static final String NAME = String.valueOf("old");
        public final int zeta = 1;
        public String alpha;
        final String frames = frames();

        public void beta(long number) {}

        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static int zero;

    public static void main(String[] args) throws Exception {
        faults();
        copies();
        stacks();
        reflection();
        system();
        buffers();
    }

    static Object fail(int kind, Object[] array, Object value) {
        try {
            return switch (kind) {
                case 0 -> array[0] = value;
                case 1 -> (int[][]) value;
                case 2 -> array[array.length + 1];
                case 3 -> 1 / zero;
                case 4 -> ((String) value).charAt(4);
                case 5 -> ((String) value).substring(-2);
                default -> ((Box) value).alpha;
            };
        } catch (RuntimeException thrown) {
            return thrown.getMessage();
        }
    }

    static void faults() {
        Set<Object> messages = new LinkedHashSet<>();
        for (int round = 0; round < 3000; round++) {
            messages.add(fail(0, round % 2 == 0 ? new Integer[1] : new long[1][], "text"));
            for (int kind = 1; kind < 6; kind++) {
                messages.add(fail(kind, new String[2], round % 2 == 0 ? "abc" : "\u4e00"));
            }
            messages.add(fail(6, null, null));
        }
        messages.forEach(message -> show("fault", () -> message));
        show("clone", () -> new Box().copy());
        show("notify", () -> {
            new Object().notifyAll();
            return null;
        });
        show("region", () -> new String(new byte[3], 2, 2));
        show("builder", () -> new StringBuilder("ab").charAt(2));
        show("parseInt", () -> Integer.parseInt(null));
        show("buffer", () -> ByteBuffer.allocate(5).getInt(2));
        show("file", () -> new java.io.FileInputStream("absent"));
    }

    static void copies() {
        Object[][] pairs = {
            {null, new int[1]}, {"text", new int[1]}, {new int[1], new int[2]}, {new int[2], new long[2]},
            {new Object[] {"a", 1}, new String[2]},
        };
        for (Object[] pair : pairs) {
            show("arraycopy", () -> {
                System.arraycopy(pair[0], 0, pair[1], 0, 2);
                return null;
            });
        }
    }

    static String frames() {
        List<String> names = new ArrayList<>();
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getMethodName().equals("stacks")) {
                break;
            }
            String name = frame.getMethodName().startsWith("lambda") ? "lambda" : frame.getMethodName();
            names.add(frame.getClassName() + "." + name + (frame.isNativeMethod() ? "(native)" : ""));
        }
        return String.join(" ", names);
    }

    @SuppressWarnings("deprecation")
    static void stacks() throws Exception {
        Method method = ArtRuntime.class.getDeclaredMethod("frames");
        Set<Object> seen = new LinkedHashSet<>();
        // An accessor is generated on the way.
        for (int round = 0; round < 2100; round++) {
            seen.add(method.invoke(null));
        }
        System.out.println(seen);
        System.out.println(Box.class.getConstructor().newInstance().frames);
        System.out.println(Box.class.newInstance().frames);
        Object proxy = Proxy.newProxyInstance(
                Callable.class.getClassLoader(), new Class<?>[] {Callable.class}, (self, called, arguments) -> frames());
        System.out.println(((Callable<?>) proxy).call());
        show("is a proxy", () -> Proxy.isProxyClass(proxy.getClass()));
    }

    static void reflection() throws Exception {
        show("methods", () -> Arrays.stream(Box.class.getMethods())
                .map(method -> method.getName() + Arrays.toString(method.getParameterTypes())).limit(4).toList());
        show("fields", () -> Arrays.stream(Box.class.getFields()).map(Field::getName).toList());
        show("no field", () -> Box.class.getDeclaredField("absent"));
        show("no method", () -> Box.class.getMethod("absent", int.class, String.class));
        show("no constructor", () -> Box.class.getConstructor(int[].class));
        Method beta = Box.class.getMethod("beta", long.class);
        show("count", () -> beta.invoke(new Box()));
        show("argument", () -> beta.invoke(new Box(), "text"));
        show("receiver", () -> beta.invoke("text", 1));
        show("field's receiver", () -> Box.class.getField("alpha").get("text"));
        show("field's value", () -> set(Box.class.getField("alpha"), 1));
        show("closed final", () -> set(Box.class.getField("NAME"), "new"));
        Field name = Box.class.getField("NAME");
        for (int round = 0; round < 20_000; round++) {
            nameOfBox();
        }
        name.setAccessible(true);
        show("opened final", () -> set(name, "new") + " " + nameOfBox());
        show("private", () -> Math.class.getDeclaredConstructor().newInstance());
        show("version", () -> Box.class.getPackage().getImplementationVersion());
        show("annotation", () -> Box.class.getAnnotation(Tag.class));
        show("subclass", () -> String.class.asSubclass(Number.class));
    }

    static String nameOfBox() {
        return Box.NAME;
    }

    static Object set(Field field, Object value) throws IllegalAccessException {
        Box box = new Box();
        field.set(box, value);
        return field.get(box);
    }

    static void system() {
        ClassLoader boot = String.class.getClassLoader();
        show("boot loader", () -> boot.getClass().getName() + " " + boot.getParent() + " " + int.class.getClassLoader());
        show("is the parent", () -> ArtRuntime.class.getClassLoader().getParent() == boot);
        show("domain", () -> ArtRuntime.class.getProtectionDomain());
        System.setProperty("java.vm.name", "other");
        System.setProperty("own", "value");
        for (String key : "java.vm.name java.version java.home os.arch user.region http.agent sun.jnu.encoding own".split(" ")) {
            show(key, () -> System.getProperty(key));
        }
        System.setProperties(null);
        show("after a reset", () -> System.getProperty("own") + " " + System.getProperties().getProperty("java.vm.version"));
        show("defaults", () -> Locale.getDefault() + " " + TimeZone.getDefault().getID());
        show("environment", () -> System.getenv("ANDROID_ROOT") + " " + System.getenv("HOME"));
    }

    static void buffers() {
        ByteBuffer direct = ByteBuffer.allocateDirect(16);
        ByteBuffer slice = direct.position(4).slice();
        for (int round = 0; round < 2000; round++) {
            ByteBuffer.allocateDirect(round).array()[round] = 1;
        }
        System.gc();
        slice.put(0, (byte) 7);
        direct.array()[direct.arrayOffset() + 5] = 8;
        show("direct", () -> slice.isDirect() + " " + slice.array()[slice.arrayOffset()] + " " + slice.get(1) + " " + slice.array().length);
        show("read-only", () -> direct.asReadOnlyBuffer().array());
        CRC32 ofMemory = new CRC32(), ofArray = new CRC32();
        ofArray.update(slice.array(), slice.arrayOffset(), slice.remaining());
        ofMemory.update(slice);
        show("one memory", () -> ofMemory.getValue() == ofArray.getValue());
    }

    static void show(String label, Callable<Object> step) {
        Object result;
        try {
            result = step.call();
        } catch (Throwable thrown) {
            result = thrown;
        }
        StringBuilder line = new StringBuilder(label).append(": ");
        for (char c : String.valueOf(result).toCharArray()) {
            line.append(c >= ' ' && c < 127 ? String.valueOf(c) : "<" + Integer.toHexString(c) + ">");
        }
        System.out.println(line);
    }
}
