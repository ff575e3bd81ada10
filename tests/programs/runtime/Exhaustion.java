// Running out of stack or heap is an error that can be caught, again and again, and that releases locks.
// options: -Xmx32m
// skip: gc
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

public class Exhaustion {
    static final Object LOCK = new Object();
    static int depth;

    static void recurse() {
        synchronized (LOCK) {
            depth++;
            recurse();
        }
    }

    static int count(int remaining) {
        return remaining == 0 ? 0 : 1 + count(remaining - 1);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 3; round++) {
            depth = 0;
            try {
                recurse();
            } catch (StackOverflowError e) {
                System.out.println("overflow " + (depth > 1000) + " " + Thread.holdsLock(LOCK) + " " + count(10_000));
            }
        }
        for (int size : new int[] {1 << 20, 40, 1 << 20}) {
            SoftReference<byte[]> soft = new SoftReference<>(new byte[1000]);
            List<byte[]> kept = new ArrayList<>();
            try {
                while (true) {
                    kept.add(new byte[size]);
                }
            } catch (OutOfMemoryError e) {
                kept = null;
                System.out.println(e.getMessage() + ", soft reference cleared: " + (soft.get() == null));
            }
        }
        try {
            System.out.println(new long[Integer.MAX_VALUE - 8].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
    }
}
