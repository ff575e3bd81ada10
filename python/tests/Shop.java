package shop;

import java.io.IOException;
import java.util.List;
import java.util.Map;

public class Shop {
    static int opened = 3;
    String owner;

    public Shop() {
        this("nobody");
    }

    public Shop(String owner) {
        this.owner = owner;
    }

    String greet(Shop other) {
        return owner + " greets " + other.owner;
    }

    static String decode(String text) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] ^= 1;
        }
        return new String(letters);
    }

    static String sign() {
        return decode("nqdo") + decode("!onv") + decode("!`f`ho");
    }

    static String kind(int value) {
        return "int";
    }

    static String kind(long value) {
        return "long";
    }

    static String kind(double value) {
        return "double";
    }

    static long total(List<Long> prices, Map<String, List<Integer>> counts) {
        return prices.get(0) * counts.get("a").get(1);
    }

    static Object same(Object value) {
        return value;
    }

    static int[][] grid() {
        return new int[][] {{1, 2}, {3}};
    }

    static void flip(byte[] bytes) {
        bytes[0] ^= 0xff;
    }

    static native int key(byte[] buffer) throws IOException;

    static String unlock() {
        byte[] buffer = {1, 2};
        try {
            return key(buffer) + " " + buffer[0];
        } catch (IOException refused) {
            return "refused: " + refused.getMessage();
        }
    }

    static void fail() {
        throw new IllegalStateException("closed", new IOException("no key"));
    }

    static String whoCalls() {
        return new Throwable().getStackTrace()[1].getClassName();
    }

    static boolean has(String name) {
        try {
            return Class.forName(name) != null;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    static void spin() {
        while (true) {}
    }
}
