package java.util;

import dalvik.run.Android;
import dalvik.run.libcore.ZoneNames;

abstract class TimeZone_ {
    public String getDisplayName(boolean isDaylight, int style, Locale locale) {
        return Android.ENABLED && (style == TimeZone.SHORT || style == TimeZone.LONG)
                ? ZoneNames.nameOrOffset((TimeZone) (Object) this, isDaylight, style == TimeZone.LONG, locale)
                : original$getDisplayName(isDaylight, style, locale);
    }

    public static synchronized TimeZone getTimeZone(String id) {
        if (Android.ENABLED && ZoneNames.isOnlyInJdk(Objects.requireNonNull(id, "id == null"))) {
            return getTimeZone("GMT", true);
        }
        return getTimeZone(id, true);
    }

    public static synchronized String[] getAvailableIDs() {
        return known(original$getAvailableIDs());
    }

    public static synchronized String[] getAvailableIDs(int offset) {
        return known(original$getAvailableIDs(offset));
    }

    private static String[] known(String[] ids) {
        if (!Android.ENABLED) {
            return ids;
        }
        List<String> known = new ArrayList<>(Arrays.asList(ids));
        known.removeIf(ZoneNames::isOnlyInJdk);
        Collections.sort(known);
        return known.toArray(new String[0]);
    }

    private static native TimeZone getTimeZone(String id, boolean fallsBack);

    private native String original$getDisplayName(boolean isDaylight, int style, Locale locale);

    private static native String[] original$getAvailableIDs();

    private static native String[] original$getAvailableIDs(int offset);
}
