package java.util;

/** Gives a language tag the letter case that RFC 5646 recommends, but keeps that of its variants. */
final class LanguageTagCase {
    /** The legacy tags that end in what looks like a variant. */
    private static final Set<String> LEGACY = Set.of("art-lojban", "cel-gaulish", "zh-guoyu", "zh-hakka", "zh-xiang");

    private LanguageTagCase() {}

    static String fold(String tag) {
        // It refuses a tag that is ill-formed.
        new Locale.Builder().setLanguageTag(Objects.requireNonNull(tag));
        String lowered = tag.toLowerCase(Locale.ROOT);
        if (LEGACY.contains(lowered)) {
            return lowered;
        }
        String[] written = tag.split("-"), folded = lowered.split("-");
        boolean inExtension = false, inPrivateUse = false, inPrivateVariant = false;
        for (int i = 0; i < folded.length; i++) {
            String part = folded[i];
            if (inPrivateVariant) {
                folded[i] = written[i];
            } else if (i > 0 && !inExtension && part.length() > 1) {
                folded[i] = beforeExtensions(written[i], part);
            }
            inPrivateVariant |= inPrivateUse && part.equals("lvariant");
            inPrivateUse |= part.equals("x");
            inExtension |= part.length() == 1;
        }
        return String.join("-", folded);
    }

    private static String beforeExtensions(String written, String lowered) {
        return switch (lowered.length()) {
            case 2 -> lowered.toUpperCase(Locale.ROOT);
            case 3 -> lowered;
            case 4 -> Character.isDigit(lowered.charAt(0)) ? written : Character.toUpperCase(lowered.charAt(0)) + lowered.substring(1);
            default -> written;
        };
    }
}
