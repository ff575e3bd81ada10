// options: -Xmx16m
// skip: gc

import java.lang.ref.*;

/** The first reference is cleared when the heap is full, so that its handler has to start with no memory. */
public class FullHeapReferences {
    static Object[] chain;

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> soft = new SoftReference<>(new Object(), queue);
        try {
            while (true) {
                chain = new Object[] {chain};
            }
        } catch (OutOfMemoryError full) {
            Thread.sleep(100);
            chain = null;
        }
        System.out.println(queue.remove(20_000) == soft);
        System.runFinalization();
        System.out.println("finalized");
    }
}
