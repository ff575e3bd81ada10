// A class that takes the place of an unloaded one inherits nothing of it, such as the constants of its annotations.
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

public class UnloadingAnnotations {
    /** More than half of what one class can have. */
    static final int COUNT = 33_000;

    @Retention(RetentionPolicy.RUNTIME)
    public @interface Numbers {
        int[] value();
    }

    static class Single extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }

    /** The class file of {@code @Numbers({first, first + 1, ...}) public class Plugin {}}. */
    static byte[] plugin(int first) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        shorts(out, 0xcafe, 0xbabe, 0, 52, 8 + COUNT);
        for (String text : new String[] {
            "Plugin", "java/lang/Object", "RuntimeVisibleAnnotations", "LUnloadingAnnotations$Numbers;", "value"
        }) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2});
        for (int index = 0; index < COUNT; index++) {
            out.writeByte(3);
            out.writeInt(first + index);
        }
        shorts(out, 0x21, 6, 7, 0, 0, 0, 1, 3);
        out.writeInt(11 + 3 * COUNT);
        shorts(out, 1, 4, 1, 5);
        out.writeByte('[');
        out.writeShort(COUNT);
        for (int index = 0; index < COUNT; index++) {
            out.writeByte('I');
            out.writeShort(8 + index);
        }
        return bytes.toByteArray();
    }

    static int lastNumber(int first) throws IOException {
        return new Single().define(plugin(first)).getAnnotation(Numbers.class).value()[COUNT - 1];
    }

    public static void main(String[] args) throws IOException {
        for (int round = 0; round < 6; round++) {
            System.out.println(lastNumber(round * 100_000));
            System.gc();
        }
    }
}
