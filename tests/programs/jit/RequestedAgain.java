// skip: gc
import java.util.ArrayList;
import java.util.List;

/** Many threads make the same methods hot and deoptimize them, and none is left waiting for the compiler. */
public class RequestedAgain {
    static int pick(int key) {
        switch (key) {
            case 0: return 3; case 1: return 5; case 2: return 7; case 3: return 11;
            case 4: return 13; case 5: return 17; case 6: return 19; default: return 23;
        }
    }

    static int total;

    public static void main(String[] args) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int index = 0; index < 16; index++) {
            threads.add(new Thread(() -> {
                for (int step = 0; step < 8000; step++) {
                    synchronized (RequestedAgain.class) {
                        total += pick(step / 1000);
                    }
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        System.out.println(total);
    }
}
