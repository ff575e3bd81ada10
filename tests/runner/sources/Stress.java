import java.io.*;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;

/** Programs that are ended from outside, run out of something, or break the VM. The argument chooses one. */
public class Stress {
    static final List<Object> HOARD = new ArrayList<>();

    public static void main(String[] args) throws Throwable {
        switch (args[0]) {
            case "heap" -> { for (;;) HOARD.add(new long[10]); }
            case "recursion" -> recurse(0);
            case "threads" -> threads(3000);
            case "pipe" -> writeUntilClosed();
            case "spin", "sleep" -> waitForSignal(args[0].equals("spin"));
            case "unhooked" -> { System.out.println("ready"); Thread.sleep(60_000); }
            case "work" -> work();
            case "fault" -> { for (int left = 200; ; left--) poke(left); }
            case "panic" -> confuse();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    static void threads(int count) throws InterruptedException {
        CountDownLatch arrived = new CountDownLatch(count);
        Semaphore finished = new Semaphore(0);
        for (int index = 0; index < count; index++) {
            new Thread(() -> {
                int[] own = {1};
                arrived.countDown();
                try {
                    arrived.await();
                } catch (InterruptedException unexpected) {
                    return;
                }
                finished.release(own[0]);
            }).start();
            if (index % 1000 == 999) System.gc();
        }
        finished.acquire(count);
        System.out.println(count + " threads");
    }

    static void writeUntilClosed() {
        while (!System.out.checkError()) System.out.println("ready");
        System.gc();
        try {
            new FileOutputStream(FileDescriptor.out).write(1);
        } catch (IOException closed) {
            System.err.println(closed.getMessage());
        }
    }

    static void waitForSignal(boolean spins) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("hook ran")));
        System.out.println("ready");
        while (spins) {}
        Thread.sleep(60_000);
    }

    static int square(int x) {
        return x * x;
    }

    static void work() {
        TreeMap<String, Integer> squares = new TreeMap<>();
        for (int index = 0; index < 500; index++) squares.merge("key" + index % 7, square(index), Integer::sum);
        System.out.println(squares.lastEntry());
    }

    static class Raw {
        static final sun.misc.Unsafe UNSAFE = find();
        static final long VALID = UNSAFE.allocateMemory(8);

        static sun.misc.Unsafe find() {
            try {
                Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
                field.setAccessible(true);
                return (sun.misc.Unsafe) field.get(null);
            } catch (ReflectiveOperationException cause) {
                throw new AssertionError(cause);
            }
        }
    }

    /** With no branch, so that compiled code does not leave for the interpreter before the fault. */
    static void poke(int left) {
        Raw.UNSAFE.putInt(Raw.VALID & -left >> 31, 1);
    }

    /** A native is handed an object of the library that was never constructed. */
    static void confuse() throws ReflectiveOperationException {
        MethodHandles.lookup().unreflectGetter((Field) Raw.UNSAFE.allocateInstance(Field.class));
    }
}
