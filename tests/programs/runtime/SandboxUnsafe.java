// options: --sandbox
// skip: gc

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** In the sandbox, Unsafe reaches the program's own fields and arrays as what they are, and nothing else. */
public class SandboxUnsafe {
    static final Unsafe UNSAFE = find();
    static final long ELEMENTS = Unsafe.ARRAY_BYTE_BASE_OFFSET;

    static class Base { long inherited; }

    static class Own extends Base {
        static int count;
        static final int[] TABLE = {1};
        final int number;
        boolean flag;
        CharSequence text;

        Own(int number) { this.number = number; }
    }

    static class Names extends ArrayList<String> {
        Names(int unused) { throw new AssertionError(); }
    }

    record Point(int x) {}

    enum Colour { RED }

    /** As protobuf and Guava do. */
    static Unsafe find() {
        try {
            for (Field field : Unsafe.class.getDeclaredFields()) {
                field.setAccessible(true);
                if (field.get(null) instanceof Unsafe found) return found;
            }
            throw new AssertionError();
        } catch (IllegalAccessException cause) {
            throw new AssertionError(cause);
        }
    }

    static long offset(Class<?> holder, String name) throws Exception {
        Field field = holder.getDeclaredField(name);
        return Modifier.isStatic(field.getModifiers()) ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
    }

    static void attempt(String label, Callable<?> action) {
        try {
            System.out.println(label + ": " + action.call());
        } catch (Exception refused) {
            System.out.println(label + ": " + refused.getClass().getSimpleName());
        }
    }

    /** Calls a method with that place, by reflection and by a handle, which must agree on whether it is allowed. */
    static boolean allows(Method method, Object holder, long offset) throws Throwable {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            boolean isOffset = i == 0 || types[i - 1] == Object.class && types[i] == long.class;
            arguments[i] = types[i] == Object.class ? (i + 1 < types.length && types[i + 1] == long.class ? holder : null)
                    : types[i] == long.class ? (Object) (isOffset ? offset : 1L)
                    : Array.get(Array.newInstance(types[i], 1), 0);
        }
        boolean reflected = true, handled = true;
        try {
            method.invoke(UNSAFE, arguments);
        } catch (InvocationTargetException thrown) {
            reflected = !(thrown.getCause() instanceof SecurityException);
        }
        try {
            MethodHandles.lookup().unreflect(method).bindTo(UNSAFE).invokeWithArguments(arguments);
        } catch (SecurityException refused) {
            handled = false;
        }
        if (reflected != handled) throw new AssertionError(method);
        return reflected;
    }

    static void sweep(String label, Object holder, long offset) throws Throwable {
        Set<String> allowed = new TreeSet<>();
        for (Method method : Unsafe.class.getDeclaredMethods()) {
            boolean takesPlace = Arrays.asList(method.getParameterTypes()).contains(long.class) && !method.getName().equals("park");
            if (takesPlace && allows(method, holder, offset)) allowed.add(method.getName());
        }
        System.out.println(label + ": " + allowed);
    }

    static long sum(byte[] bytes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += UNSAFE.getLong(bytes, ELEMENTS + i);
        return sum;
    }

    static void store(Object holder, long offset, Object value) { UNSAFE.putObject(holder, offset, value); }

    public static void main(String[] args) throws Throwable {
        Own own = (Own) UNSAFE.allocateInstance(Own.class);
        long text = offset(Own.class, "text");
        sweep("an address", null, 4096);
        sweep("a header", own, 0);
        sweep("past an object", own, 64);
        sweep("an int", own, offset(Own.class, "number"));
        sweep("an inherited long", own, offset(Base.class, "inherited"));
        sweep("half of it", own, offset(Base.class, "inherited") + 4);
        sweep("a boolean", own, offset(Own.class, "flag"));
        sweep("a reference", own, text);
        sweep("a static final", Own.class, offset(Own.class, "TABLE"));
        sweep("a record's int", new Point(1), 8);
        sweep("a string's bytes", "text", offset(String.class, "value"));
        sweep("an inherited library field", UNSAFE.allocateInstance(Names.class), offset(ArrayList.class, "size"));
        sweep("a library static", Integer.class, offset(Integer.class, "TYPE"));
        sweep("an array's length", new byte[8], ELEMENTS - 4);
        sweep("the last byte", new byte[8], ELEMENTS + 7);
        sweep("past the last", new long[1], ELEMENTS + 8);
        sweep("far past it", new long[1], Long.MAX_VALUE);
        sweep("far before it", new long[1], Long.MIN_VALUE);
        sweep("unaligned", new short[2], ELEMENTS + 1);
        sweep("one boolean", new boolean[1], ELEMENTS);
        sweep("an element", new String[2], ELEMENTS + 4);
        sweep("between elements", new String[2], ELEMENTS + 2);

        attempt("the field's type", () -> UNSAFE.compareAndSwapObject(own, text, null, "set") + " " + own.text);
        attempt("another type", () -> UNSAFE.getAndSetObject(own, text, 1));
        attempt("another element type", () -> UNSAFE.getAndSetObject(new String[1], ELEMENTS, 1));
        attempt("a static", () -> UNSAFE.getAndAddInt(Own.class, offset(Own.class, "count"), 3) + Own.count);
        attempt("a copy", () -> {
            int[] target = new int[2];
            UNSAFE.copyMemory(new byte[] {1, 1, 0, 0, 2}, ELEMENTS, target, ELEMENTS, 5);
            return Arrays.toString(target);
        });
        attempt("numbers into booleans", () -> { UNSAFE.copyMemory(new byte[] {2}, ELEMENTS, new boolean[1], ELEMENTS, 1); return null; });
        attempt("a library's subclass", () -> ((Names) UNSAFE.allocateInstance(Names.class)).add("works"));
        attempt("a library class", () -> UNSAFE.allocateInstance(String.class));
        attempt("an enum", () -> UNSAFE.allocateInstance(Colour.class));
        attempt("an array", () -> UNSAFE.allocateInstance(Own[].class));
        attempt("unparking a string", () -> { UNSAFE.unpark("text"); return null; });
        attempt("a buffer's address", () -> java.nio.Buffer.class.getDeclaredField("address"));
        attempt("the internal one", () -> Unsafe.class.getDeclaredField("theInternalUnsafe"));
        attempt("a cleaned buffer", () -> {
            ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 25).put(0, (byte) 9);
            UNSAFE.invokeCleaner(buffer);
            return buffer.get(0);
        });

        byte[] bytes = new byte[64];
        for (int i = 0; i < 20_000; i++) {
            bytes[0] = (byte) sum(bytes, 57);
            store(own, text, "hot");
        }
        attempt("compiled, past the last", () -> sum(bytes, 58));
        attempt("compiled, another type", () -> { store(own, text, bytes); return null; });
    }
}
