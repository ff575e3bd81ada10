// Regular expressions in Android mode. The matches and the places of errors are those of ICU4C 72.
// options: --android
// skip: gc eager
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

public class IcuPatterns {
    /** Each pattern, and then a text to search. */
    static final String[] SEARCHES = {
        "\\w+", "k\u00e9y \u5bc6!", "\\d", "4\u0664x", "\\s", "a\u00a0b\u3000", "\\p{Punct}+", "a+,$.",
        "[[:digit:][:upper:]]", "a1B:", "[:^alpha:]", "a1", "\\p{Han}|\\p{InGreek}", "a\u5bc6\u03b1",
        "\\p{General_Category=Lowercase Letter}", "aB", "\\p{Emoji_Presentation}", "1\ud83d\ude00",
        "[a-z--[aeiou]]", "bad", "[[a-f]-[c-d]]", "bcde", "[\\w&&[^\\d]]", "a1_", "[\\p{L}&[a-c]]", "ad", "[]a-]", "]-b",
        "(?i)stra\u00dfe", "STRASSE", "(?i)[k]", "K\u212a", "(?i)\\p{Lu}", "a1", "(?i)(\u00e9)\\1", "\u00e9\u00c9",
        ".", "a\013\f", "(?s).", "\r\n\n", "(?s)a.*\n", "a\r\n", "(?m)^.|.$", "abc\fdef", "(?m)^", "", "\\R", "\r\n\u0085",
        "\\b.", "e\u0301 x", "", "\ud83d\ude00", "(?<=\ud83d\ude00).", "a\ud83d\ude00b",
        "(?x) a b # comment\n [c d]", "abd", "a(?#comment)+", "aa", "\\Qa.\\E+", "a..", "\\x{41}\\0102\\cA\\U00000043", "AB\1C",
        "\\N{DIGIT ONE}", "21", "(?<first>a)\\k<first>", "aa",
    };

    static final String[] REFUSED = {
        "\\{a}", "{", "a{1", "a{2,1}", "a**", "(a", "a)", "[a", "[b-a]", "[a-\\w]", "\\y", "\\pL", "\\p{Absent}", "\\1",
        "(?U)a", "(?<=a+)", "(?=a)*", "(?<a_b>c)", "\\k<n>", "\\n\\t}", "a\nb}",
    };

    public static void main(String[] args) {
        for (int i = 0; i < SEARCHES.length; i += 2) {
            Matcher matcher = Pattern.compile(SEARCHES[i]).matcher(SEARCHES[i + 1]);
            List<String> found = new ArrayList<>();
            while (matcher.find()) {
                found.add(matcher.start() + "-" + matcher.end());
            }
            show("search " + i / 2, () -> matcher.pattern() + " " + found);
        }
        for (String pattern : REFUSED) {
            try {
                System.out.println("accepted " + Pattern.compile(pattern));
            } catch (PatternSyntaxException refusal) {
                show("refused", () -> refusal.getPattern() + " at " + refusal.getIndex() + ": " + refusal.getDescription());
            }
        }
        show("flag", () -> Pattern.compile("a", Pattern.UNICODE_CHARACTER_CLASS));
        show("flags", () -> Pattern.compile("(?s)a", Pattern.MULTILINE).flags());
        show("literal", () -> Pattern.compile("A}\\E", Pattern.LITERAL | Pattern.CASE_INSENSITIVE).matcher("a}\\e").matches());
        show("no match", () -> Pattern.compile("a").matcher("b").group());
        show("replace", () -> "ab".replaceAll("(?<x>a)(b)", "$2${x}"));
        show("split", () -> Arrays.toString("a\ud83d\ude00".split("")));
        show("scanner", () -> new Scanner("1,234 2.5").nextInt());
    }

    static void show(String label, Callable<Object> step) {
        Object result;
        try {
            result = step.call();
        } catch (Throwable thrown) {
            result = thrown;
        }
        StringBuilder line = new StringBuilder(label).append(": ");
        for (char c : String.valueOf(result).toCharArray()) {
            line.append(c >= ' ' && c < 127 ? String.valueOf(c) : "<" + Integer.toHexString(c) + ">");
        }
        System.out.println(line);
    }
}
