package java.text;

import dalvik.run.Android;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

@SuppressWarnings("serial")
abstract class SimpleDateFormat_ extends DateFormat {
    private static int[] PATTERN_INDEX_TO_DATE_FORMAT_FIELD;
    private static Field[] PATTERN_INDEX_TO_DATE_FORMAT_FIELD_ID;

    private Locale locale;
    private DateFormatSymbols formatData;
    private boolean forceStandaloneForm;

    private char[] compile(String pattern) {
        if (!Android.ENABLED) {
            return original$compile(pattern);
        }
        char[] compiled = original$compile(AndroidDateFields.inJdkLetters(pattern));
        forceStandaloneForm = false;
        return compiled;
    }

    private boolean useDateFormatSymbols() {
        return Android.ENABLED && calendar.getClass() == GregorianCalendar.class || original$useDateFormatSymbols();
    }

    private void subFormat(int letter, int count, FieldDelegate delegate, StringBuffer out, boolean usesSymbols) {
        String text = Android.ENABLED ? new AndroidDateFields(this, formatData, locale).format(letter, count) : null;
        if (text == null) {
            original$subFormat(letter, count, delegate, out, usesSymbols);
            return;
        }
        Field field = PATTERN_INDEX_TO_DATE_FORMAT_FIELD_ID[letter];
        int start = out.length();
        delegate.formatted(PATTERN_INDEX_TO_DATE_FORMAT_FIELD[letter], field, field, start, out.append(text).length(), out);
    }

    /** On Android a zone that is read does not become the format's. */
    public Date parse(String text, ParsePosition position) {
        if (!Android.ENABLED) {
            return original$parse(text, position);
        }
        TimeZone zone = getTimeZone();
        try {
            return original$parse(text, position);
        } finally {
            setTimeZone(zone);
        }
    }

    private int subParse(String text, int start, int letter, int count, boolean obeysCount, boolean[] isYearAmbiguous,
            ParsePosition position, boolean endsAtMinus, CalendarBuilder fields) {
        int end = Android.ENABLED ? AndroidDateFields.parseOffset(text, start, letter, count, fields) : -1;
        if (end >= 0) {
            return end;
        }
        end = original$subParse(text, start, letter, count, obeysCount, isYearAmbiguous, position, endsAtMinus, fields);
        if (Android.ENABLED && end > start && letter == DateFormatSymbols.PATTERN_MILLISECOND) {
            AndroidDateFields.parseFraction(text.substring(start, end), fields);
        }
        return end;
    }

    private int subParseZoneString(String text, int start, CalendarBuilder fields) {
        return Android.ENABLED && !formatData.isZoneStringsSet
                ? new AndroidDateFields(this, formatData, locale).parseZoneName(text, start, fields)
                : original$subParseZoneString(text, start, fields);
    }

    /** On Android an abbreviation may lack its full stop. */
    private int matchString(String text, int start, int field, String[] names, CalendarBuilder fields) {
        int end = original$matchString(text, start, field, names, fields);
        if (end > 0 || !Android.ENABLED) {
            return end;
        }
        String[] shortened = new String[names.length];
        for (int i = 0; i < names.length; i++) {
            shortened[i] = names[i].endsWith(".") ? names[i].substring(0, names[i].length() - 1) : "";
        }
        return original$matchString(text, start, field, shortened, fields);
    }

    private native char[] original$compile(String pattern);

    private native boolean original$useDateFormatSymbols();

    private native void original$subFormat(int letter, int count, FieldDelegate delegate, StringBuffer out, boolean usesSymbols);

    private native Date original$parse(String text, ParsePosition position);

    private native int original$subParse(String text, int start, int letter, int count, boolean obeysCount,
            boolean[] isYearAmbiguous, ParsePosition position, boolean endsAtMinus, CalendarBuilder fields);

    private native int original$subParseZoneString(String text, int start, CalendarBuilder fields);

    private native int original$matchString(String text, int start, int field, String[] names, CalendarBuilder fields);
}
