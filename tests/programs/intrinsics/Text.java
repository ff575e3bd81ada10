import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Strings in both encodings, and concatenation. */
public class Text {
    static final String LATIN1 = "the quick brown fox jumps over the lazy d\u00f6g, and then the fox naps";
    static final String UTF16 = LATIN1.replace('q', '\u0151');

    static String text(int n) {
        int start = Math.abs(n) % 7;
        return (n < 0 || n > 1400 ? UTF16 : LATIN1).substring(start, start + Math.abs(n) / 7 % 55);
    }

    static final class Named {
        final String name;

        Named(String name) {
            this.name = name;
        }
    }

    public static void main(String[] arguments) {
        check("charAt", n -> (text(n) + "?").charAt(n < -6 ? n : Math.abs(n) / 7 % 55 / 2));
        check("equals", n -> new boolean[] {
            text(n).equals(text(n % 385)), text(n).equals(text(n + 1)), text(n).equals(""), "t".equals(text(n)),
            text(n).equals("the"), text(n).equals("he qui"), text(n).equals("the quick brown fox j"),
        });
        check("substring", n -> text(n % 400 + 100).substring(n % 5, Math.abs(n) % 14));
        check("hashCode", n -> text(n).hashCode());
        check("compareTo", n -> new int[] {text(n).compareTo(text(n + 7)), text(n).compareTo(text(n + 1))});
        check("indexOf", n -> new int[] {
            text(n).indexOf('o', n % 20), text(n).indexOf(0x151), text(n).indexOf(0xf6), text(n).indexOf(0x16f),
            text(n).indexOf("the", n % 40), text(n).indexOf(text(n % 30)),
        });
        check("indexOf in UTF-16", n -> new int[] {
            UTF16.indexOf(text(n), n % 9), UTF16.indexOf(text(n % 90 + 1401)), (text(n) + UTF16).indexOf("Q"),
            (UTF16 + text(n)).indexOf("naps" + text(n % 60), n % 70), UTF16.substring(0, 5).indexOf(text(n)),
        });
        check("chars", n -> new Object[] {text(n).toCharArray(), new String(text(n).toCharArray()), text(n) + UTF16});
        check("charsets", n -> new Object[] {
            text(n).getBytes(StandardCharsets.UTF_8), text(n).getBytes(StandardCharsets.ISO_8859_1),
            new String(text(n).getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8),
        });
        check("concatenation", n -> {
            String part = n == -3 ? null : text(n);
            return "<" + part + n * -7919 + (char) (n + 1400 >> 3) + (n % 2 == 0) + ", a longer text " + ((long) n << 53);
        });
        check("wide char", n -> "a" + (char) (n / 4));
        check("empty", n -> text(n % 7) + text(n % 7));
        check("restarted", n -> {
            Named named = n < 0 ? null : new Named(text(n));
            return new StringBuilder("x").append(n).append(named.name).append(100 / (n - 1499)).toString();
        });
        check("builder that lives on", n -> {
            StringBuilder builder = new StringBuilder().append(n);
            return builder.toString() + builder.append('!').length();
        });
    }

    interface Case {
        Object run(int n) throws Exception;
    }

    /** Runs a case until it is compiled, then with the negative numbers that make it throw, and then again. */
    static void check(String name, Case body) {
        int hash = 0;
        for (int round = 0; round < 3; round++) {
            for (int n = 0; n < 1500; n++) {
                hash = 31 * hash + outcome(body, n);
            }
            for (int n = -1; n >= -12; n--) {
                hash = 31 * hash + outcome(body, n);
            }
        }
        System.out.println(name + " " + hash);
    }

    static int outcome(Case body, int n) {
        try {
            return Arrays.deepHashCode(new Object[] {body.run(n)});
        } catch (Exception thrown) {
            return thrown.getClass().getName().hashCode();
        }
    }
}
