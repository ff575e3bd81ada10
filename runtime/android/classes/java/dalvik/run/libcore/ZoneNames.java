package dalvik.run.libcore;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import sun.util.locale.provider.LocaleProviderAdapter;
import sun.util.locale.provider.ResourceBundleBasedAdapter;
import sun.util.locale.provider.TimeZoneNameUtility;
import sun.util.resources.TimeZoneNamesBundle;

/** The names of time zones as ICU gives them: CLDR's, with none made up where it has none. */
public final class ZoneNames {
    /** Places in one of the JDK's rows of names. A short name follows each long one. */
    public static final int STANDARD = 1, DAYLIGHT = 3, GENERIC = 5;

    /** CLDR's mark for a name that a locale does not take from its parent. */
    private static final String NONE = "\u2205\u2205\u2205";

    /** The zones that stand for others of the same name. */
    private static final List<String> REFERENCES = List.of("UTC", "America/New_York", "America/Chicago", "America/Denver",
            "America/Los_Angeles", "America/Halifax", "America/Juneau", "Pacific/Honolulu", "America/Adak", "Europe/Paris",
            "Europe/Bucharest", "Atlantic/Canary", "Australia/Sydney", "Australia/Adelaide", "Europe/Moscow", "Asia/Shanghai");

    public record Match(String zone, boolean isDaylight, int length) {}

    private ZoneNames() {}

    /** Whether it is one of the abbreviations that only the JDK takes for a zone. */
    public static boolean isOnlyInJdk(String id) {
        String meant = ZoneId.SHORT_IDS.get(id);
        return meant != null && meant.contains("/") && !List.of("EST", "MST", "HST").contains(id) || id.startsWith("SystemV/");
    }

    /** Such as {@code GMT+05:30}. */
    public static String offset(int milliseconds) {
        int minutes = Math.abs(milliseconds / 60_000);
        return (milliseconds <= -60_000 ? "GMT-" : "GMT+") + minutes / 600 + minutes / 60 % 10 + ":" + minutes % 60 / 10 + minutes % 10;
    }

    public static String nameOrOffset(TimeZone zone, boolean isDaylight, boolean isLong, Locale locale) {
        String name = find(zone.getID(), isDaylight, isLong, locale);
        return name != null ? name : offset(zone.getRawOffset() + (isDaylight ? zone.getDSTSavings() : 0));
    }

    /** Null if there is none. */
    public static String find(String id, boolean isDaylight, boolean isLong, Locale locale) {
        return find(id, (isDaylight ? DAYLIGHT : STANDARD) + (isLong ? 0 : 1), locale);
    }

    public static String find(String id, int place, Locale locale) {
        ResourceBundleBasedAdapter cldr = (ResourceBundleBasedAdapter) LocaleProviderAdapter.forType(LocaleProviderAdapter.Type.CLDR);
        String canonical = TimeZoneNameUtility.canonicalTZID(id).orElse(id);
        for (Locale candidate : cldr.getCandidateLocales("", locale)) {
            TimeZoneNamesBundle names = cldr.getLocaleData().getTimeZoneNames(candidate);
            String key = names.containsKey(canonical) ? canonical : id;
            String name = names.containsKey(key) ? names.getStringArray(key)[place] : "";
            if (!name.isEmpty()) {
                return name.equals(NONE) ? null : name;
            }
        }
        return null;
    }

    /** The longest name at that place in the text, of the zone {@code current} if several have it; or null. */
    public static Match match(String text, int start, String current, Locale locale) {
        List<String> zones = new ArrayList<>(REFERENCES);
        zones.add(0, current);
        Match best = longest(zones, text, start, locale);
        // One that ends a word is taken, to spare a look at every zone.
        if (best != null && (start + best.length() == text.length() || !Character.isLetter(text.charAt(start + best.length())))) {
            return best;
        }
        Collections.addAll(zones, TimeZone.getAvailableIDs());
        return longest(zones, text, start, locale);
    }

    private static Match longest(List<String> zones, String text, int start, Locale locale) {
        Match best = null;
        for (String zone : zones) {
            for (int place = STANDARD; place < GENERIC; place++) {
                String name = find(zone, place, locale);
                if (name != null && (best == null || name.length() > best.length())
                        && text.regionMatches(true, start, name, 0, name.length())) {
                    best = new Match(zone, place >= DAYLIGHT, name.length());
                }
            }
        }
        return best;
    }
}
