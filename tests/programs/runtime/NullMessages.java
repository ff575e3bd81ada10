import java.util.function.Function;

/** A NullPointerException from the VM says what was null, in Android's words; no other has a message. */
public class NullMessages {
    long count;

    static void attempt(Runnable action) {
        String message = "nothing thrown";
        for (int round = 0; round < 50; round++) {
            try {
                action.run();
            } catch (NullPointerException error) {
                message = error.getMessage();
            }
        }
        System.out.println(message);
    }

    public static void main(String[] args) {
        NullMessages object = null;
        String text = null;
        int[] numbers = null;
        Function<String, String> trim = String::trim;
        attempt(() -> object.count = 1);
        attempt(() -> System.out.println(object.count));
        attempt(() -> text.indexOf("a", 1));
        attempt(() -> numbers[0]++);
        attempt(() -> System.out.println(numbers.length));
        attempt(() -> { throw null; });
        attempt(() -> { throw new NullPointerException(); });
        attempt(() -> System.arraycopy(numbers, 0, numbers, 0, 0));
        attempt(() -> trim.apply(text));
    }
}
