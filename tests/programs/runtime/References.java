// Weak and phantom references are cleared and enqueued, literals stay interned, and the VM's own threads do
// not keep the program from ending.
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Set;

public class References {
    static ReferenceQueue<Object> queue = new ReferenceQueue<>();
    static Object kept = new Object();

    public static void main(String[] args) throws InterruptedException {
        WeakReference<Object> live = new WeakReference<>(kept, queue);
        WeakReference<Object> dead = new WeakReference<>(new Object(), queue);
        PhantomReference<Object> phantom = new PhantomReference<>(new Object(), queue);
        WeakReference<String> interned = new WeakReference<>(("no literal " + args.length).intern());
        String first = new StringBuilder("made ").append("first").toString().intern();
        System.gc();
        System.out.println((live.get() == kept) + " " + dead.get() + " " + interned.get() + " " + (first == "made first"));
        System.out.println(Set.of(queue.remove(), queue.remove()).equals(Set.of(dead, phantom)) + " " + queue.poll());
    }
}
