// A thread that asks for one collection after another leaves about half of the time to the others.
// skip: interp eager gc
// stats default: gc_total_ms <= 3300
public class CollectingInALoop {
    static Object[] live;

    public static void main(String[] args) {
        for (int count = 0; count < 100_000; count++) {
            live = new Object[] {live};
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < 4_000_000_000L) {
            System.gc();
        }
        int length = 0;
        for (Object[] link = live; link != null; link = (Object[]) link[0]) {
            length++;
        }
        System.out.println(length);
    }
}
