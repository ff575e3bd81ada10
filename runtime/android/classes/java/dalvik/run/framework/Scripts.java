package dalvik.run.framework;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The script that a locale is most likely written in. */
public final class Scripts {
    /** Each is a script, and then the languages and regional forms that use it. The rest are taken to be Latin. */
    private static final String[] USERS = {
        "Arab ar ckb fa ks ps sd ug ur az-IR pa-PK uz-AF", "Armn hy", "Beng as bn",
                "Cyrl be bg ce kk ky mk mn os ru sr tg tt uk",
        "Deva hi kok mai mr ne sa", "Ethi am ti", "Geor ka", "Grek el", "Gujr gu", "Guru pa", "Hans zh",
        "Hant yue zh-HK zh-MO zh-TW", "Hebr he iw ji yi", "Jpan ja", "Khmr km", "Knda kn", "Kore ko", "Laoo lo",
        "Latn sr-ME", "Mlym ml", "Mymr my", "Orya or", "Sinh si", "Taml ta", "Telu te", "Thaa dv", "Thai th",
                "Tibt bo dz",
    };
    private static final Set<String> RIGHT_TO_LEFT = Set.of("Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa");

    private Scripts() {}

    public static String likely(Locale locale) {
        if (!locale.getScript().isEmpty()) {
            return locale.getScript();
        }
        for (String user : List.of(locale.getLanguage() + "-" + locale.getCountry(), locale.getLanguage())) {
            for (String line : USERS) {
                if ((line + " ").contains(" " + user + " ")) {
                    return line.substring(0, line.indexOf(' '));
                }
            }
        }
        return "Latn";
    }

    public static boolean isRightToLeft(Locale locale) {
        return RIGHT_TO_LEFT.contains(likely(locale));
    }
}
