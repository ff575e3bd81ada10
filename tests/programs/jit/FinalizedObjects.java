// An object with a finalizer is allocated and finalized, though compiled code never lets it escape.
// stats eager: compiled_methods >= 1
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

public class FinalizedObjects {
    static final int COUNT = 500;
    static final CountDownLatch FINALIZED = new CountDownLatch(COUNT);

    int value;

    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() { FINALIZED.countDown(); }

    static int local(int n) {
        FinalizedObjects object = new FinalizedObjects();
        object.value = n;
        return object.value;
    }

    public static void main(String[] args) throws InterruptedException {
        int sum = 0;
        for (int n = 0; n < COUNT; n++) sum += local(n);
        for (int round = 0; round < 100 && !FINALIZED.await(100, TimeUnit.MILLISECONDS); round++) System.gc();
        System.out.println(sum + ", not finalized: " + FINALIZED.getCount());
    }
}
