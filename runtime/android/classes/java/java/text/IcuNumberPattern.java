package java.text;

import java.math.BigDecimal;

/** What a number pattern says to ICU that the JDK would ignore, refuse or take for text. */
final class IcuNumberPattern {
    private static final char CURRENCY = '\u00a4';

    /** The same pattern without those parts. */
    final String forJdk;

    /** The size of every group but the last, as in India's {@code #,##,##0}; or 0. */
    int laterGroupSize;

    /** From {@code @@#}; or 0. */
    int fewestSignificant, mostSignificant;

    /** From the digits in {@code 0.05}; or null. */
    BigDecimal increment;

    /** 0 if there is no exponent. */
    int exponentDigits;
    boolean showsExponentSign;

    /** Whether a currency's symbol is what directly precedes the number, or follows it. */
    boolean hasCurrencyBefore, hasCurrencyAfter;

    /** From {@code *x}: the length to fill up to, or 0, and with what. */
    int width;
    char padding;

    /** The padding goes before the prefix at 0, before the number at 1, after it at 2, and after the suffix at 3. */
    int paddingPlace = -1;

    private final StringBuilder number = new StringBuilder();

    IcuNumberPattern(String pattern) {
        StringBuilder plain = new StringBuilder();
        boolean isQuoted = false, isFirstPart = true;
        int length = 0;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            isQuoted ^= c == '\'';
            isFirstPart &= isQuoted || c != ';';
            if (!isQuoted && c == '*' && i + 1 < pattern.length()) {
                padding = pattern.charAt(++i);
                boolean isLast = i + 1 == pattern.length() || pattern.charAt(i + 1) == ';';
                paddingPlace = !isFirstPart ? paddingPlace : number.length() == 0 ? Math.min(length, 1) : isLast ? 3 : 2;
            } else if (!isQuoted && isOfNumber(c)) {
                int end = endOfNumber(pattern, i);
                if (isFirstPart && number.length() == 0) {
                    number.append(pattern, i, end);
                    hasCurrencyBefore = i > 0 && pattern.charAt(i - 1) == CURRENCY;
                    hasCurrencyAfter = end < pattern.length() && pattern.charAt(end) == CURRENCY;
                    length += end - i;
                }
                appendPlainly(pattern.substring(i, end), plain);
                i = end - 1;
            } else {
                plain.append(c);
                length += isFirstPart && c != '\'' ? 1 : 0;
            }
        }
        forJdk = plain.toString();
        width = paddingPlace >= 0 ? length : 0;
        readNumber(number.toString());
    }

    boolean isBeyondJdk() {
        return (laterGroupSize | fewestSignificant | exponentDigits | width) != 0 || increment != null
                || hasCurrencyBefore || hasCurrencyAfter;
    }

    private static boolean isOfNumber(char c) {
        return c >= '0' && c <= '9' || "#@,.".indexOf(c) >= 0;
    }

    private static int endOfNumber(String pattern, int i) {
        while (i < pattern.length() && isOfNumber(pattern.charAt(i))) {
            i++;
        }
        if (pattern.startsWith("E0", i) || pattern.startsWith("E+0", i)) {
            i = pattern.indexOf('0', i);
            while (pattern.startsWith("0", i)) {
                i++;
            }
        }
        return i;
    }

    private static void appendPlainly(String number, StringBuilder plain) {
        for (char c : number.toCharArray()) {
            if (c != '+') {
                plain.append(c == '@' ? '#' : c >= '1' && c <= '9' ? '0' : c);
            }
        }
    }

    private void readNumber(String text) {
        int exponent = text.indexOf('E');
        if (exponent >= 0) {
            showsExponentSign = text.contains("+");
            exponentDigits = text.length() - text.indexOf('0', exponent);
            text = text.substring(0, exponent);
        }
        int last = text.lastIndexOf(','), previous = text.lastIndexOf(',', last - 1);
        int point = text.contains(".") ? text.indexOf('.') : text.length();
        if (previous >= 0 && last - previous != point - last) {
            laterGroupSize = last - previous - 1;
        }
        String digits = text.replace(",", "");
        if (digits.contains("@")) {
            fewestSignificant = digits.lastIndexOf('@') - digits.indexOf('@') + 1;
            mostSignificant = digits.length() - digits.indexOf('@');
            return;
        }
        for (int i = 0; i < digits.length() && increment == null; i++) {
            if (digits.charAt(i) >= '1' && digits.charAt(i) <= '9' && digits.indexOf('.') == digits.lastIndexOf('.')) {
                increment = new BigDecimal(digits.replace('#', '0'));
            }
        }
    }
}
