package java.util.regex;

import java.util.Locale;
import java.util.regex.Pattern.CharPredicate;

/** Unicode's case folding, worked out from the JDK's case mappings. */
final class CaseFolding {
    private static final int DOTTED_CAPITAL_I = 0x130, DOTLESS_I = 0x131, SHARP_S = 0xdf;

    /** The characters that are none of the three cases of what they fold to, such as the Kelvin sign. */
    private static final String VARIANTS = "\u00b5\u017f\u0345\u03c2\u03d0\u03d1\u03d5\u03d6\u03f0\u03f1\u03f4\u03f5"
            + "\u1c80\u1c81\u1c82\u1c83\u1c84\u1c85\u1c86\u1c87\u1c88\u1e9b\u1e9e\u1fbe\u2126\u212a\u212b";

    private static final String FOLDED_VARIANTS = foldEach(VARIANTS);

    private CaseFolding() {}

    /** The folding that gives one character for one. */
    static int simple(int c) {
        if (c < 0x80) {
            return ASCII.toLower(c);
        }
        return c == DOTTED_CAPITAL_I || c == DOTLESS_I ? c : Character.toLowerCase(Character.toUpperCase(c));
    }

    /** What a character folds to if that is several, as "ss" for the sharp s; otherwise null. */
    static String expansion(int c) {
        if (c == DOTTED_CAPITAL_I) {
            return "i\u0307";
        }
        if (c < SHARP_S || c > 0xfb17 || c > 0x587 && c < 0x1e96 || c > 0x1ffc && c < 0xfb00) {
            return null;
        }
        String upper = Character.toString(simple(c)).toUpperCase(Locale.ROOT);
        return upper.length() == 1 ? null : foldEach(upper);
    }

    static String full(CharSequence text) {
        StringBuilder folded = new StringBuilder();
        for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
            c = Character.codePointAt(text, i);
            String several = expansion(c);
            if (several == null) {
                folded.appendCodePoint(simple(c));
            } else {
                folded.append(several);
            }
        }
        return folded.toString();
    }

    /** The characters that fold to the same as some member. */
    static CharPredicate closure(CharPredicate set) {
        return c -> set.is(c) || c != DOTLESS_I && hasFormOf(set, simple(c));
    }

    private static boolean hasFormOf(CharPredicate set, int folded) {
        if (set.is(folded) || set.is(Character.toUpperCase(folded)) || set.is(Character.toTitleCase(folded))) {
            return true;
        }
        for (int i = FOLDED_VARIANTS.indexOf(folded); i >= 0; i = FOLDED_VARIANTS.indexOf(folded, i + 1)) {
            if (set.is(VARIANTS.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    private static String foldEach(String text) {
        char[] folded = text.toCharArray();
        for (int i = 0; i < folded.length; i++) {
            folded[i] = (char) simple(folded[i]);
        }
        return new String(folded);
    }
}
