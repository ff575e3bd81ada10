package java.time.format;

import dalvik.run.Android;
import dalvik.run.libcore.ZoneNames;
import java.util.Locale;
import java.util.TimeZone;

final class DateTimeFormatterBuilder$ZoneTextPrinterParser_ {
    private static int DST, GENERIC;

    private TextStyle textStyle;

    /** Null makes the caller print the zone's ID. */
    private String getDisplayName(String id, int kind, Locale locale) {
        if (!Android.ENABLED || textStyle == TextStyle.NARROW) {
            return original$getDisplayName(id, kind, locale);
        }
        boolean isLong = textStyle.asNormal() == TextStyle.FULL;
        return kind == GENERIC
                ? ZoneNames.find(id, ZoneNames.GENERIC + (isLong ? 0 : 1), locale)
                : ZoneNames.nameOrOffset(TimeZone.getTimeZone(id), kind == DST, isLong, locale);
    }

    private native String original$getDisplayName(String id, int kind, Locale locale);
}
