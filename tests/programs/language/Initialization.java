// What initializes a class, in which order, and what a failed or unfinished initializer leaves behind.
public class Initialization {
    static int note(String what) {
        System.out.println(what);
        return 1;
    }

    interface Plain { int X = note("Plain"); }
    interface WithDefault extends Plain { int Y = note("WithDefault"); default void run() {} }
    static class Parent { static int inherited = note("Parent"); }
    static class Child extends Parent implements WithDefault { static final int CONSTANT = 7; static { note("Child"); } }

    static class Busy {
        static long total;
        static byte small;
        static int step(int i) { return i & 3; }
        static {
            for (int i = 0; i < 100_000; i++) {
                total += step(i);
                small += 3;
            }
        }
    }

    static class Broken {
        static int value = 1 / (note("Broken") - 1);
    }

    static class Slow {
        static volatile int stage;
        static Thread other = new Thread(Initialization::readStage);
        static {
            other.start();
            try {
                Thread.sleep(50);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            stage = 2;
        }
    }

    static void readStage() {
        note("the other thread sees " + Slow.stage);
    }

    public static void main(String[] args) throws InterruptedException {
        note("" + Child.CONSTANT + new Child[1].length + Child.class.getSimpleName());
        note("" + Child.inherited);
        new Child();
        note(Busy.total + " " + Busy.small);
        for (int i = 0; i < 2; i++) {
            try {
                note("" + Broken.value);
            } catch (LinkageError e) {
                note(e.getClass().getName());
            }
        }
        Slow.other.join();
    }
}
