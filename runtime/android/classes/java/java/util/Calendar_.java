package java.util;

import dalvik.run.Android;

abstract class Calendar_ {
    /** On Android no locale, not even Thailand's, asks for another calendar. */
    private static Calendar createCalendar(TimeZone zone, Locale locale) {
        return Android.ENABLED ? new GregorianCalendar(zone, locale) : original$createCalendar(zone, locale);
    }

    private static native Calendar original$createCalendar(TimeZone zone, Locale locale);
}
