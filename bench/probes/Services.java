import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.ReentrantLock;

/** What the VM itself answers: classes, threads, locks and references. */
class Services extends Probes {
    private final Object[] objects = {"text", 1, new int[1], new String[2], new StringBuilder(), 2.0, new long[3], this};
    private final Class<?>[] classes = {String.class, int.class, Runnable.class, int[].class, Integer.class, Number.class, Thread.class, Services.class};

    Services() {
        add("getSuperclass", n -> { long sum = 0; for (var c : classes) sum += c.getSuperclass() == Object.class ? 1 : 0; return sum; });
        add("getModifiers", n -> { long sum = 0; for (var c : classes) sum += c.getModifiers(); return sum; });
        add("isInterface", n -> { long sum = 0; for (var c : classes) sum += c.isInterface() ? 1 : 0; return sum; });
        add("isHidden", n -> { long sum = 0; for (var c : classes) sum += c.isHidden() ? 1 : 0; return sum; });
        add("isInstance", n -> { long sum = 0; for (var c : classes) sum += c.isInstance(objects[n & 7]) ? 1 : 0; return sum; });
        add("isAssignableFrom", n -> { long sum = 0; for (var c : classes) sum += c.isAssignableFrom(classes[n & 7]) ? 1 : 0; return sum; });
        add("cast", n -> { long sum = 0; for (Object o : objects) sum += o.getClass().cast(o) == this ? 1 : 0; return sum; });
        add("Array.newInstance", n -> Array.getLength(keep(Array.newInstance(classes[n & 7], 4))));
        add("Array.get", n -> (Long) Array.get(objects[6], n & 1));
        add("first hash", n -> keep(new Object()).hashCode() == 0 ? 1 : 0);
        add("holdsLock", n -> Thread.holdsLock(objects[n & 7]) ? 1 : 0);
        add("notifyAll", n -> { synchronized (this) { notifyAll(); } return 0; });
        add("onSpinWait", n -> { Thread.onSpinWait(); return 0; });
        add("interrupted", n -> Thread.interrupted() ? 1 : 0);
        add("nanoTime", n -> System.nanoTime() == 0 ? 1 : 0);
        add("Instant.now", n -> java.time.Instant.now().getEpochSecond() == 0 ? 1 : 0);
        ThreadLocal<String> local = ThreadLocal.withInitial(() -> "mine");
        add("ThreadLocal", n -> local.get().length());
        add("new WeakReference", n -> keep(new WeakReference<>(objects[n & 7])).get() == null ? 1 : 0);
        var lock = new ReentrantLock();
        add("ReentrantLock", n -> { lock.lock(); lock.unlock(); return 0; });
        var counter = new AtomicLong();
        add("AtomicLong", n -> counter.incrementAndGet() < 0 ? 1 : 0);
        var slots = new AtomicReferenceArray<>(objects);
        add("AtomicReferenceArray", n -> slots.compareAndSet(n & 7, objects[n & 7], objects[n & 7]) ? 1 : 0);
    }
}
