// Only the VM makes a Class object: the collector reads its size from it, and the VM its class.
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import sun.misc.Unsafe;

public class BareMirror extends ClassLoader {
    static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }

    /** A class whose method {@code make} does {@code new Class}, and returns without constructing that. */
    static byte[] maker() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        shorts(out, 0xcafe, 0xbabe, 0, 52, 10);
        for (String text : new String[] {"Maker", "java/lang/Object", "java/lang/Class", "make", "()V", "Code"}) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2, 7, 0, 3});
        shorts(out, 0x21, 7, 8, 0, 0, 1);
        shorts(out, 9, 4, 5, 1, 6, 0, 16, 1, 0, 0, 4);
        out.write(new byte[] {(byte) 0xbb, 0, 9, (byte) 0xb1});
        shorts(out, 0, 0, 0);
        return bytes.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = maker();
        Method make = new BareMirror().defineClass(null, bytes, 0, bytes.length).getMethod("make");
        int refused = 0;
        for (int attempt = 0; attempt < 20; attempt++) {
            try {
                make.invoke(null);
            } catch (InvocationTargetException e) {
                refused += e.getCause() instanceof IllegalAccessError ? 1 : 0;
            }
        }
        System.out.println("new: refused " + refused + " times");

        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        try {
            Object bare = ((Unsafe) field.get(null)).allocateInstance(Class.class);
            System.gc();
            System.out.println("allocated " + bare);
        } catch (Exception e) {
            System.out.println("allocateInstance: " + e);
        }
    }
}
