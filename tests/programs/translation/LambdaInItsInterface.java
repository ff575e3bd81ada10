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

    public static void main(String[] args) {
        Codec first = plain();
        System.out.println(first.width());
        System.out.println(Codec.DEFAULT.twice());
    }
}
