package dalvik.run.res;

import java.util.Locale;

/** Which form of a word a language uses for a whole number, by Unicode's rules. The forms are the keys of a bag. */
public final class Plurals {
    public static final int OTHER = 0x01000004;

    private static final int ZERO = OTHER + 1, ONE = OTHER + 2, TWO = OTHER + 3, FEW = OTHER + 4, MANY = OTHER + 5;
    private static final String[] NAMES = {"other", "zero", "one", "two", "few", "many"};

    private Plurals() {}

    public static String nameOf(int form) {
        return NAMES[form - OTHER];
    }

    public static int formFor(Locale locale, int quantity) {
        long n = Math.abs((long) quantity);
        long hundreds = n % 100;
        boolean isTeen = hundreds >= 11 && hundreds <= 19;
        boolean endsInOne = n % 10 == 1 && !isTeen;
        boolean endsInFew = n % 10 >= 2 && n % 10 <= 4 && !isTeen;
        int millions = n != 0 && n % 1_000_000 == 0 ? MANY : OTHER;
        return switch (LocaleRank.language(locale)) {
            case "", "bo", "dz", "id", "ig", "ja", "jv", "km", "ko", "lo", "ms", "my", "su", "th", "to", "vi", "wo",
                    "yo", "yue",
                    "zh" -> OTHER;
            case "ak", "am", "as", "bn", "fa", "ff", "gu", "hi", "hy", "kab", "kn", "ln", "mg", "pa", "si", "ti",
                    "zu" ->
                    n <= 1 ? ONE : OTHER;
            case "fr" -> n <= 1 ? ONE : millions;
            case "pt" -> n == 1 || n == 0 && !locale.getCountry().equals("PT") ? ONE : millions;
            case "ca", "es", "it" -> n == 1 ? ONE : millions;
            case "is", "mk" -> endsInOne ? ONE : OTHER;
            case "fil" -> n % 10 == 4 || n % 10 == 6 || n % 10 == 9 ? OTHER : ONE;
            case "be", "ru", "uk" -> endsInOne ? ONE : endsInFew ? FEW : MANY;
            case "bs", "hr", "sr" -> endsInOne ? ONE : endsInFew ? FEW : OTHER;
            case "pl" -> n == 1 ? ONE : endsInFew ? FEW : MANY;
            case "cs", "sk" -> n == 1 ? ONE : n >= 2 && n <= 4 ? FEW : OTHER;
            case "lt" -> endsInOne ? ONE : n % 10 >= 2 && !isTeen ? FEW : OTHER;
            case "lv" -> n % 10 == 0 || isTeen ? ZERO : endsInOne ? ONE : OTHER;
            case "ro" -> n == 1 ? ONE : n == 0 || hundreds >= 1 && hundreds <= 19 ? FEW : OTHER;
            case "sl" -> hundreds == 1 ? ONE : hundreds == 2 ? TWO : hundreds == 3 || hundreds == 4 ? FEW : OTHER;
            case "he" -> n == 1 ? ONE : n == 2 ? TWO : OTHER;
            case "ga" -> n == 1 ? ONE : n == 2 ? TWO : n >= 3 && n <= 6 ? FEW : n >= 7 && n <= 10 ? MANY : OTHER;
            case "cy" -> n <= 3 ? ZERO + (int) n : n == 6 ? MANY : OTHER;
            case "ar" -> n <= 2 ? ZERO + (int) n : hundreds >= 11 ? MANY : hundreds >= 3 ? FEW : OTHER;
            default -> n == 1 ? ONE : OTHER;
        };
    }
}
