package android.text.format;

import android.content.Context;
import android.provider.Settings;
import java.text.DateFormatSymbols;
import java.text.SimpleDateFormat;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class DateFormat {
    /** Quoted text, or a run of one character. */
    private static final Pattern PART = Pattern.compile("''|'((?:''|[^'])*+)'?|(.)\\2*", Pattern.DOTALL);

    public static CharSequence format(CharSequence pattern, long millis) {
        return format(pattern, new Date(millis));
    }

    public static CharSequence format(CharSequence pattern, Date date) {
        Calendar time = new GregorianCalendar();
        time.setTime(date);
        return format(pattern, time);
    }

    /** Unlike {@code SimpleDateFormat}, it copies the letters that it does not know. */
    public static CharSequence format(CharSequence pattern, Calendar time) {
        return PART.matcher(pattern).replaceAll(part -> Matcher.quoteReplacement(part.group(2) != null
                ? field(part.group(), time) : Objects.toString(part.group(1), "''").replace("''", "'")));
    }

    private static String field(String letters, Calendar time) {
        int width = letters.length();
        Locale locale = Locale.getDefault();
        TextStyle style = width == 5 ? TextStyle.NARROW : width == 4 ? TextStyle.FULL : TextStyle.SHORT;
        style = letters.startsWith("c") || letters.startsWith("L") ? style.asStandalone() : style;
        int month = time.get(Calendar.MONTH) + 1;
        int offsetMinutes = (time.get(Calendar.ZONE_OFFSET) + time.get(Calendar.DST_OFFSET)) / 60_000;
        return switch (letters.charAt(0)) {
            case 'a', 'A' -> DateFormatSymbols.getInstance(locale).getAmPmStrings()[time.get(Calendar.AM_PM)];
            case 'c', 'E' -> DayOfWeek.SATURDAY.plus(time.get(Calendar.DAY_OF_WEEK)).getDisplayName(style, locale);
            case 'L', 'M' -> width >= 3 && width <= 5
                    ? Month.of(month).getDisplayName(style, locale) : padded(month, width);
            case 'd' -> padded(time.get(Calendar.DATE), width);
            case 'h' -> padded((time.get(Calendar.HOUR) + 11) % 12 + 1, width);
            case 'K' -> padded(time.get(Calendar.HOUR), width);
            case 'H', 'k' -> padded(time.get(Calendar.HOUR_OF_DAY), width);
            case 'm' -> padded(time.get(Calendar.MINUTE), width);
            case 's' -> padded(time.get(Calendar.SECOND), width);
            case 'y' -> width <= 2 ? padded(time.get(Calendar.YEAR) % 100, 2) : padded(time.get(Calendar.YEAR), 1);
            case 'z' -> width > 1
                    ? time.getTimeZone().getDisplayName(time.get(Calendar.DST_OFFSET) != 0, TimeZone.SHORT)
                    : (offsetMinutes < 0 ? "-" : "+")
                            + padded(Math.abs(offsetMinutes / 60 * 100 + offsetMinutes % 60), 4);
            default -> letters;
        };
    }

    private static String padded(int value, int width) {
        return String.format("%0" + width + "d", value);
    }

    public static java.text.DateFormat getDateFormat(Context context) {
        return java.text.DateFormat.getDateInstance(java.text.DateFormat.SHORT);
    }

    public static java.text.DateFormat getMediumDateFormat(Context context) {
        return java.text.DateFormat.getDateInstance(java.text.DateFormat.MEDIUM);
    }

    public static java.text.DateFormat getLongDateFormat(Context context) {
        return java.text.DateFormat.getDateInstance(java.text.DateFormat.LONG);
    }

    public static java.text.DateFormat getTimeFormat(Context context) {
        boolean is24Hour = is24HourFormat(context);
        return is24Hour == localeHas24Hours() ? usualTimeFormat() : new SimpleDateFormat(is24Hour ? "HH:mm" : "h:mm a");
    }

    public static boolean is24HourFormat(Context context) {
        String setting = Settings.System.getString(context.getContentResolver(), "time_12_24");
        return setting == null ? localeHas24Hours() : setting.equals("24");
    }

    private static SimpleDateFormat usualTimeFormat() {
        return (SimpleDateFormat) java.text.DateFormat.getTimeInstance(java.text.DateFormat.SHORT);
    }

    private static boolean localeHas24Hours() {
        return usualTimeFormat().toPattern().contains("H");
    }
}
