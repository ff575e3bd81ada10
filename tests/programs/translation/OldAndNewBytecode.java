import java.io.*;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;

/** Subroutines, dynamic constants and faults, which javac 17 does not write, in class files made by hand. */
public class OldAndNewBytecode extends ClassLoader {
    static int bootstraps;

    public static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type, int argument) {
        System.out.println(lookup.lookupClass().getName() + " asks for " + type + " " + name);
        return ++bootstraps == 1 ? (Object) (short) (argument + bootstraps) : (Object) (long) argument;
    }

    /** An abstract class `Made` with `public static int run(int)`. Constant 18 is dynamic if the version allows it. */
    static byte[] classFile(int version, int... code) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        boolean dynamic = version >= 55;
        shorts(out, 0xcafe, 0xbabe, 0, version, dynamic ? 20 : 11);
        String proto = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;I)Ljava/lang/Object;";
        strings(out, "Made", "java/lang/Object", "run", "(I)I", "Code", "OldAndNewBytecode", "constant", proto);
        entry(out, 7, 1);
        entry(out, 7, 2);
        if (dynamic) {
            entry(out, 7, 6);
            entry(out, 12, 7, 8);
            entry(out, 10, 11, 12);
            out.write(15);
            entry(out, 6, 13);
            strings(out, "I");
            entry(out, 12, 3, 15);
            entry(out, 3, 0, 40);
            entry(out, 17, 0, 16);
            strings(out, "BootstrapMethods");
        }
        shorts(out, 0x421, 9, 10, 0, 0, 1, 0x9, 3, 4, 1, 5, 0, 12 + code.length, 2, 3, 0, code.length);
        for (int each : code) out.write(each);
        shorts(out, 0, 0, dynamic ? 1 : 0);
        if (dynamic) shorts(out, 19, 0, 8, 1, 14, 1, 17);
        return bytes.toByteArray();
    }

    static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) out.writeShort(value);
    }

    static void entry(DataOutputStream out, int tag, int... values) throws IOException {
        out.write(tag);
        shorts(out, values);
    }

    static void strings(DataOutputStream out, String... texts) throws IOException {
        for (String text : texts) {
            out.write(1);
            out.writeUTF(text);
        }
    }

    static Object run(byte[] file, int argument) throws Exception {
        Class<?> made = new OldAndNewBytecode().defineClass("Made", file, 0, file.length);
        return made.getMethod("run", int.class).invoke(null, argument);
    }

    public static void main(String[] args) throws Exception {
        int ldc = 18, iload0 = 26, astore1 = 76, astore2 = 77, iadd = 96, iinc = 132, jsr = 168, ret = 169, ireturn = 172;
        // The inner subroutine returns from both at once, so the outer one never adds its 100.
        System.out.println(run(classFile(49,
                jsr, 0, 8, jsr, 0, 5, iload0, ireturn,
                astore1, jsr, 0, 8, iinc, 0, 100, ret, 1,
                astore2, iinc, 0, 3, ret, 1), 1));
        System.out.println(run(classFile(55, ldc, 18, ldc, 18, iadd, ireturn), 0));
        try {
            System.out.println(run(classFile(55, ldc, 18, ireturn), 0));
        } catch (InvocationTargetException tooWide) {
            System.out.println(tooWide.getCause().getClass() + " " + tooWide.getCause().getCause().getClass());
        }

        int pop = 87, i2f = 134, newObject = 187;
        for (int[] faulty : new int[][] {{iload0, i2f, ireturn}, {newObject, 0, 9, pop, iload0, ireturn}}) {
            try {
                System.out.println(run(classFile(49, faulty), 0));
            } catch (InvocationTargetException | LinkageError refused) {
                // HotSpot verifies a whole class as it links it, and we a method as it is called.
                System.out.println((refused instanceof LinkageError ? refused : refused.getCause()).getClass());
            }
        }
    }
}
