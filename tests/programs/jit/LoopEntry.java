// A long loop in a method that is called once is entered from the interpreter, again and again, with its
// wide, narrow and reference values and its lock; the stack does not grow with each deoptimization.
// options: -Xss256k --jit-deoptimize=7
// stats eager: osr_compilations >= 1
// stats eager: deoptimizations >= 1
public class LoopEntry {
    public static void main(String[] args) {
        Object lock = new Object();
        StringBuilder marks = new StringBuilder();
        long wide = 1;
        double real = 0.5;
        float single = 1;
        synchronized (lock) {
            for (int i = 0; i < 300_000; i++) {
                wide = wide * 6364136223846793005L + i;
                real = real * 0.999 + (wide & 7);
                single += (i & 3) * 0.25f;
                if (i % 50_000 == 49_999) {
                    marks.append(Thread.holdsLock(lock) ? '+' : '-');
                }
            }
        }
        System.out.println(wide + " " + real + " " + single + " " + marks + " " + Thread.holdsLock(lock));
    }
}
