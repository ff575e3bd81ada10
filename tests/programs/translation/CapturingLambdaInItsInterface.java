import java.util.concurrent.CountDownLatch;

/** One thread evaluates a lambda while another runs an initializer of its interface, which evaluates it too. */
public class CapturingLambdaInItsInterface {
    interface Gate {
        Gate OPEN = afterStarting(CapturingLambdaInItsInterface::passGate, CapturingLambdaInItsInterface::wideGate);

        int width();

        default void pass() {}
    }

    interface Base {
        Door FRONT = afterStarting(CapturingLambdaInItsInterface::knockAtBack, CapturingLambdaInItsInterface::frontDoor);

        default void knock() {}
    }

    interface Door extends Base {
        int width();
    }

    static Gate gate(int width) {
        return () -> width;
    }

    static Door door(String name) {
        return name::length;
    }

    static void passGate() { gate(1).pass(); }

    static Gate wideGate() { return gate(2); }

    static void knockAtBack() { door("back").knock(); }

    static Door frontDoor() { return door("front"); }

    static <T> T afterStarting(Runnable rival, java.util.function.Supplier<T> value) {
        CountDownLatch started = new CountDownLatch(1);
        Thread other = new Thread(() -> {
            started.countDown();
            rival.run();
        });
        other.start();
        try {
            started.await();
            other.join(300);
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
        return value.get();
    }

    public static void main(String[] args) {
        System.out.println(Gate.OPEN.width());
        System.out.println(Base.FRONT.width());
    }
}
