// The expected output is that of `java -Xint --add-opens java.base/java.lang=ALL-UNNAMED`: HotSpot's own compiled
// code keeps the old values.
// stats eager: compiled_methods >= 10

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import sun.misc.Unsafe;

/** Compiled code sees each way of writing a final that it has taken for a constant. */
public class RewrittenFinals {
    record Point(int x) {}

    /** Its constructor has the object put in a constant before the field is set. */
    record Early(int x) {
        static Early latest;

        Early {
            latest = this;
            System.out.println("while constructed: " + warm(Seen.READ));
        }
    }

    static class Seen {
        static final Early EARLY = Early.latest;
        static final IntSupplier READ = () -> EARLY.x;
    }

    enum Color { RED }

    interface Write {
        void run() throws Throwable;
    }

    static final int BY_OFFSET = Integer.parseInt("1");
    static final int BY_HANDLE = Integer.parseInt("2");
    static final Point POINT = new Point(3);
    static final IntSupplier LAMBDA = capturing(4);
    static final String TEXT = new String("text");
    static final Double BOX = Double.valueOf(5);

    static IntSupplier capturing(int value) {
        return () -> value;
    }

    static int warm(IntSupplier read) {
        int last = 0;
        for (int i = 0; i < 20_000; i++) last = read.getAsInt();
        return last;
    }

    static void show(String what, IntSupplier read, Write write) throws Throwable {
        int before = warm(read);
        write.run();
        System.out.println(what + ": " + before + " then " + read.getAsInt() + " and " + warm(read));
    }

    static Field opened(Class<?> holder, String name) throws NoSuchFieldException {
        Field field = holder.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    public static void main(String[] args) throws Throwable {
        Unsafe unsafe = (Unsafe) opened(Unsafe.class, "theUnsafe").get(null);
        Field lookup = MethodHandles.lookup().getClass().getDeclaredField("IMPL_LOOKUP");
        var trusted = (MethodHandles.Lookup) unsafe.getObject(unsafe.staticFieldBase(lookup), unsafe.staticFieldOffset(lookup));

        show("a static by its offset", () -> BY_OFFSET, () -> {
            Field field = RewrittenFinals.class.getDeclaredField("BY_OFFSET");
            unsafe.putInt(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), 10);
        });
        show("a static by a setter", () -> BY_HANDLE,
                () -> trusted.findStaticSetter(RewrittenFinals.class, "BY_HANDLE", int.class).invoke(20));
        show("a record", () -> POINT.x, () -> trusted.findSetter(Point.class, "x", int.class).invoke(POINT, 30));
        show("a lambda", () -> LAMBDA.getAsInt(), () -> {
            String name = LAMBDA.getClass().getDeclaredFields()[0].getName();
            trusted.findSetter(LAMBDA.getClass(), name, int.class).invoke(LAMBDA, 40);
        });
        show("a box by a VarHandle", () -> BOX.intValue(),
                () -> trusted.findVarHandle(Double.class, "value", double.class).set(BOX, 50.0));
        show("an enum by a setter of its field", () -> Color.RED.ordinal(),
                () -> MethodHandles.lookup().unreflectSetter(opened(Enum.class, "ordinal")).invoke(Color.RED, 60));
        show("a string", () -> TEXT.length(), () -> opened(String.class, "value").set(TEXT, new byte[70]));

        int[] small = {8};
        IntUnaryOperator boxing = number -> Short.valueOf((short) number).intValue();
        show("the cache of boxes", () -> boxing.applyAsInt(small[0]), () -> {
            Short[] cache = (Short[]) opened(Class.forName("java.lang.Short$ShortCache"), "cache").get(null);
            cache[128 + 8] = 80;
        });

        new Early(90);
        System.out.println("once constructed: " + Seen.READ.getAsInt());
    }
}
