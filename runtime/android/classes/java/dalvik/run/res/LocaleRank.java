package dalvik.run.res;

import java.util.List;
import java.util.Locale;

/** How well resources in one locale serve a user of another. */
final class LocaleRank {
    private static final int CONTRADICTS = -1, FOREIGN_ENGLISH = 1, DEFAULT = 2, OTHER_REGION = 3, HOME_REGION = 4;
    private static final int LANGUAGE = 5, PARENT_REGION = 6, REGION = 7, VARIANT = 8;

    private LocaleRank() {}

    /** An obfuscator may write any bytes, and those name a locale that no device has. */
    static Locale of(String language, String script, String region, String variant) {
        Locale plain = new Locale(language, region, variant);
        try {
            return script.isEmpty() ? plain : new Locale.Builder().setLocale(plain).setScript(script).build();
        } catch (java.util.IllformedLocaleException malformed) {
            return plain;
        }
    }

    static int rank(Locale own, Locale wanted) {
        String language = language(own);
        if (language.isEmpty()) {
            return DEFAULT;
        }
        if (!language.equals(language(wanted)) || !script(own).equals(script(wanted))) {
            return CONTRADICTS;
        }
        String region = own.getCountry();
        if (region.equals(wanted.getCountry())) {
            return own.getVariant().equalsIgnoreCase(wanted.getVariant()) ? VARIANT : REGION;
        }
        if (region.isEmpty()) {
            return LANGUAGE;
        }
        if (region.equals(parentRegion(language, wanted.getCountry()))) {
            return PARENT_REGION;
        }
        // An app's default resources are by custom in American English.
        if (language.equals("en") && wanted.getCountry().equals("US") && !region.equals("US")) {
            return FOREIGN_ENGLISH;
        }
        return region.equalsIgnoreCase(language) || List.of("US", "GB", "BR", "CN", "TW").contains(region)
                ? HOME_REGION : OTHER_REGION;
    }

    static boolean serves(Locale own, Locale wanted) {
        return !own.getLanguage().isEmpty() && rank(own, wanted) != CONTRADICTS;
    }

    static String language(Locale locale) {
        return switch (locale.getLanguage()) {
            case "iw" -> "he";
            case "in" -> "id";
            case "ji" -> "yi";
            case "tl" -> "fil";
            default -> locale.getLanguage();
        };
    }

    /** Empty for the script that the language usually has. */
    private static String script(Locale locale) {
        String usual = switch (locale.getLanguage()) {
            case "zh" -> "Hans";
            case "sr", "ru", "uk", "bg", "kk" -> "Cyrl";
            default -> "Latn";
        };
        if (!locale.getScript().isEmpty()) {
            return locale.getScript().equals(usual) ? "" : locale.getScript();
        }
        // The pseudo-locales, en-XA and ar-XB, serve only themselves.
        return switch (locale.getCountry()) {
            case "TW", "HK", "MO" -> usual.equals("Hans") ? "Hant" : "";
            case "XA", "XB" -> locale.getCountry();
            default -> "";
        };
    }

    private static String parentRegion(String language, String region) {
        return switch (language) {
            case "en" -> List.of("", "US", "PR").contains(region) ? null : "001";
            case "es" -> List.of("", "ES", "GQ", "PH").contains(region) ? null : "419";
            case "pt" -> List.of("", "BR").contains(region) ? null : "PT";
            case "zh" -> region.equals("MO") ? "HK" : null;
            default -> null;
        };
    }
}
