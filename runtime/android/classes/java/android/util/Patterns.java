package android.util;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Android's patterns, with its numbering of groups. */
public class Patterns {
    /** The letters of an international name: most of Unicode past ASCII, but no spaces. */
    private static final String WIDE = "\\x{a1}-\\x{1fff}\\x{200b}-\\x{2027}\\x{202a}-\\x{202e}\\x{2030}-\\x{2fff}"
            + "\\x{3001}-\\x{d7ff}\\x{f900}-\\x{fdcf}\\x{fdf0}-\\x{ffef}\\x{10000}-\\x{dfffd}\\x{e1000}-\\x{efffd}";
    private static final String LETTER_OR_DIGIT = "a-zA-Z0-9" + WIDE;
    private static final String ESCAPE = "%[0-9a-fA-F]{2}";
    private static final String NONZERO_OCTET = "25[0-5]|2[0-4][0-9]|[01][0-9]{2}|[1-9][0-9]?";
    private static final String ADDRESS = "((" + NONZERO_OCTET + ")" + ("\\.(" + NONZERO_OCTET + "|0)").repeat(3) + ")";
    private static final String LABEL = "[" + LETTER_OR_DIGIT + "](?:[-_" + LETTER_OR_DIGIT + "]{0,61}["
            + LETTER_OR_DIGIT + "])?";
    private static final String DOMAIN = "((" + LABEL + "\\.)+(xn--[-\\w]{0,58}\\w|[a-zA-Z" + WIDE + "]{2,63})|"
            + ADDRESS + ")";
    private static final String LOGIN_UNIT = "(?:[-a-zA-Z0-9$_.+!*'(),;?&=]|" + ESCAPE + ")";
    private static final String START = "(?i:https?|rtsp|ftp)://(?:" + LOGIN_UNIT + "{1,64}(?::" + LOGIN_UNIT
            + "{1,25})?@)?";
    private static final String PATH = "[/?](?:[-;/?:@&=#~.+!*'(),_$" + LETTER_OR_DIGIT + "]|" + ESCAPE + ")*";

    public static final Pattern IP_ADDRESS = Pattern.compile(ADDRESS);
    public static final Pattern DOMAIN_NAME = Pattern.compile(DOMAIN);
    public static final Pattern WEB_URL =
            Pattern.compile("(((?:" + START + ")?" + DOMAIN + "(?::\\d{1,5})?)(" + PATH + ")?(?:\\b|$|^))");
    public static final Pattern EMAIL_ADDRESS =
            Pattern.compile("[-+._%a-zA-Z0-9]{1,256}@[a-zA-Z0-9][-a-zA-Z0-9]{0,64}(\\.[a-zA-Z0-9][-a-zA-Z0-9]{0,25})+");
    public static final Pattern PHONE = Pattern.compile("(\\+[0-9]+[- .]*)?(\\([0-9]+\\)[- .]*)?([0-9][- .0-9]+[0-9])");

    private Patterns() {}

    public static String concatGroups(Matcher matcher) {
        StringBuilder text = new StringBuilder();
        for (int group = 1; group <= matcher.groupCount(); group++) {
            text.append(Objects.toString(matcher.group(group), ""));
        }
        return text.toString();
    }

    public static String digitsAndPlusOnly(Matcher matcher) {
        return matcher.group().replaceAll("[^+\\p{Nd}]", "");
    }
}
