// A thread that waits for a class does not run its initializer again when that ends the program.
// exit: 3
public class HaltInInitializer {
    static class Doomed {
        static {
            System.out.println("initializing");
            try {
                WAITER.start();
                WAITER.join(200);
            } catch (InterruptedException unexpected) {
                throw new AssertionError(unexpected);
            }
            Runtime.getRuntime().halt(3);
        }

        static void touch() {
            System.out.println("initialized");
        }
    }

    static final Thread WAITER = new Thread(() -> Doomed.touch());

    public static void main(String[] args) {
        Doomed.touch();
    }
}
