package java.text;

import dalvik.run.Android;
import dalvik.run.Define;
import java.util.List;
import java.util.Locale;

abstract class DateFormat_ {
    @Define private static final int TIME = 1, DATE = 2;

    /**
     * Android puts only a space between date and time. In its newer CLDR, English outside the US has a narrow space
     * before AM and PM, and China has a clock of 24 hours.
     */
    private static DateFormat get(int timeStyle, int dateStyle, int parts, Locale locale) {
        DateFormat format = original$get(timeStyle, dateStyle, parts, locale);
        if (!Android.ENABLED) {
            return format;
        }
        String date = (parts & DATE) == 0 ? "" : ((SimpleDateFormat) original$get(0, dateStyle, DATE, locale)).toPattern();
        String time = (parts & TIME) == 0 ? "" : ((SimpleDateFormat) original$get(timeStyle, 0, TIME, locale)).toPattern();
        if (locale.getLanguage().equals("en") && !locale.getCountry().isEmpty() && !locale.getCountry().equals("US")) {
            time = time.replace(" a", "\u202fa");
        }
        if (locale.getLanguage().equals("zh") && List.of("", "CN").contains(locale.getCountry()) && !locale.getScript().equals("Hant")) {
            time = time.replace("ah:", "HH:");
        }
        return new SimpleDateFormat(parts == (DATE | TIME) ? date + " " + time : date + time, locale);
    }

    private static native DateFormat original$get(int timeStyle, int dateStyle, int parts, Locale locale);
}
