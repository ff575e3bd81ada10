// Evaluating a lambda initializes an interface that has default methods, whose initializer may evaluate it again.
public class LambdaInItsInterface {
    interface Codec {
        Codec DEFAULT = plain();

        int width();

        default int twice() {
            return 2 * width();
        }
    }

    static Codec plain() {
        System.out.println("evaluating");
        return () -> 7;
    }

    interface Gate {
        Gate OPEN = afterAnotherThreadHasAsked();

        int width();

        default void pass() {}
    }

    static Gate gate() {
        return () -> 3;
    }

    static final Thread OTHER = new Thread(() -> gate().pass());

    static Gate afterAnotherThreadHasAsked() {
        OTHER.start();
        try {
            OTHER.join(300);
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
        return gate();
    }

    public static void main(String[] args) throws InterruptedException {
        Codec first = plain();
        System.out.println(first.width());
        System.out.println(Codec.DEFAULT.twice());
        System.out.println(Gate.OPEN.width());
        OTHER.join();
    }
}
