import java.util.ArrayList;
import java.util.List;

/** An app to obfuscate. All the strings on one line are hidden in the same way, and each line in the next. */
public class Shop {
    private static final String NAME = "The Corner Shop";
    private static final String SERVER = "https://shop.example/v2/orders";
    private static final String TOKEN = "token-5f2e91";
    private static final String GREETING = "Grüß Gott, ¡hola! こんにちは";

    private final List<String> basket = new ArrayList<>();
    private final String owner;

    Shop(boolean isGuest) {
        owner = isGuest ? "a passing guest" : "the regular customer";
    }

    static String status(int state) {
        switch (state) {
            case 0: return "pending";
            case 1: return "packed";
            case 2: return "shipped";
            case 3: return "delivered";
            case 4: return "returned";
            default: return "lost in the post";
        }
    }

    synchronized void add(int count) {
        for (int i = 0; i < count; i++) {
            basket.add(i % 2 == 0 ? "apples" : "pears");
            basket.add(i == 0 ? "bread" : i == 1 ? "butter" : "cheese");
        }
        basket.add("a paper bag");
    }

    static int price(String text) {
        try {
            System.out.println(text.isEmpty() ? "no price given" : "reading a price");
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            System.out.println("that is no number");
            return -1;
        } finally {
            System.out.println("price checked");
        }
    }

    void receipt(long total) {
        System.out.println("Receipt for " + owner);
        System.out.println("Items: " + basket);
        System.out.println(total > 10 ? "Free delivery" : "Delivery is extra");
        System.out.println("Total due: " + total);
        System.out.println(total > 10 ? "Pay by card" : "Pay in cash");
        System.out.println("Keep this receipt");
        System.out.println(total % 2 == 0 ? "Collect a stamp" : "No stamp today");
        System.out.println("Open from nine to five");
        System.out.println("Closed on Sundays");
        System.out.println(total > 10 ? "Thank you kindly" : "Come again soon");
    }

    static void help(int page) {
        System.out.println("usage: shop [items]");
        System.out.println(page == 0 ? "first page" : "later page");
        System.out.println("SELECT name FROM goods WHERE id = ?");
        System.out.println("android.permission.INTERNET");
        System.out.println(page == 0 ? "AES/GCM/NoPadding" : "RSA/ECB/OAEP");
        System.out.println("/data/local/tmp/cache");
        System.out.println("Content-Type: text/plain");
        System.out.println(page == 0 ? "see the next page" : "that is all");
        System.out.println("Authorization: Bearer ");
        System.out.println("shared_prefs/session.xml");
        System.out.println(page == 0 ? "north door" : "south door");
        System.out.println("ring the bell");
        System.out.println("mind the step");
        System.out.println(page == 0 ? "morning rates" : "evening rates");
    }

    public static void main(String[] args) {
        System.out.println(List.of(NAME, SERVER, TOKEN, GREETING));
        for (int round = args.length; round < 6; round++) {
            System.out.println(status(round));
        }
        for (int round = args.length; round < 2; round++) {
            Shop shop = new Shop(round == 0);
            shop.add(3 * round);
            shop.receipt(price(round == 0 ? new String() : String.valueOf(11 + round)) + 2 * round);
            help(round);
        }
        System.out.println(Decoders.Counting.calls);
    }
}
