public class Hosted {
    static native int twice(int value);

    static void greet(int value) {
        System.out.println(System.getProperty("shape") + " " + twice(value));
    }

    /** Destroying the VM ends this thread, waits for the one that joins it, and runs the hook. */
    static void linger() {
        Thread host = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            try {
                host.join();
                System.out.println("joined " + host.getName());
            } catch (InterruptedException unexpected) {
                throw new IllegalStateException(unexpected);
            }
        }).start();
    }
}
