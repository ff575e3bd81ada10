import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;

/** What reaches `Unsafe`, and the identity of objects and threads. */
public class Atomics {
    static final VarHandle SMALL = field("small", byte.class);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle CHARS = MethodHandles.arrayElementVarHandle(char[].class);

    byte small;
    byte neighbour = 5;

    static VarHandle field(String name, Class<?> type) {
        try {
            return MethodHandles.lookup().findVarHandle(Atomics.class, name, type);
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    public static void main(String[] arguments) {
        AtomicInteger counter = new AtomicInteger();
        AtomicLongArray totals = new AtomicLongArray(7);
        AtomicReference<String> latest = new AtomicReference<>("");
        check("int", n -> counter.addAndGet(n) + " " + counter.compareAndSet(n % 2 + counter.get(), -n) + counter.getAndSet(n));
        check("elements", n -> totals.getAndAdd(n % 7, (long) n << 40));
        check("reference", n -> latest.compareAndExchange(n % 3 == 0 ? null : latest.get(), "n" + n));
        check("narrow", n -> {
            Atomics holder = new Atomics();
            char[] chars = {(char) -n, 'b'};
            holder.small = (byte) n;
            return new int[] {
                (byte) SMALL.getAndAdd(holder, (byte) -100), holder.small, holder.neighbour,
                (boolean) SMALL.compareAndSet(holder, (byte) (n - 100), (byte) -1) ? holder.small : 0,
                (char) CHARS.compareAndExchange(chars, 0, (char) -n, '\uffff'), chars[0], chars[1],
            };
        });
        check("views", n -> {
            byte[] bytes = new byte[20];
            bytes[9] = 1;
            LONGS.set(bytes, n % 13, n * 0x0102_0304_0506L);
            return new long[] {bytes[9], (long) LONGS.get(bytes, 3)};
        });
        ByteBuffer[] buffers = {ByteBuffer.allocate(32), ByteBuffer.allocateDirect(32)};
        check("buffers", n -> buffers[n & 1].putDouble(n % 23, n).putShort(5, (short) n).getInt(3));
        check("identity", n -> {
            Object object = n < 0 ? null : new Object();
            return System.identityHashCode(object) == (n < 0 ? 0 : object.hashCode());
        });
        Object[] keys = {new Object(), "text", 7, 7L, Thread.State.NEW, new int[0], String.class};
        check("any hash", n -> keys[Math.abs(n) % 7].hashCode() == System.identityHashCode(keys[Math.abs(n) % 7]));
        check("thread", n -> Thread.currentThread().getName());
        check("referent", n -> {
            WeakReference<Object> weak = new WeakReference<>(totals);
            boolean held = weak.get() == totals && weak.refersTo(totals);
            weak.clear();
            return held && weak.get() == null;
        });
    }

    interface Case {
        Object run(int n) throws Exception;
    }

    /** Runs a case until it is compiled, then with the negative numbers that make it throw, and then again. */
    static void check(String name, Case body) {
        int hash = 0;
        for (int round = 0; round < 3; round++) {
            for (int n = 0; n < 1500; n++) {
                hash = 31 * hash + outcome(body, n);
            }
            for (int n = -1; n >= -12; n--) {
                hash = 31 * hash + outcome(body, n);
            }
        }
        System.out.println(name + " " + hash);
    }

    static int outcome(Case body, int n) {
        try {
            return Arrays.deepHashCode(new Object[] {body.run(n)});
        } catch (Exception thrown) {
            return thrown.getClass().getName().hashCode();
        }
    }
}
