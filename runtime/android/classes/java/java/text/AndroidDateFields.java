package java.text;

import dalvik.run.libcore.ZoneNames;
import java.util.Calendar;
import java.util.Locale;
import java.util.TimeZone;

/** The letters of a date pattern that Android writes or reads otherwise than the JDK. */
final class AndroidDateFields {
    /** The number of letters that asks for a name's narrowest form. */
    private static final int NARROW = 5;

    private final DateFormat format;
    private final DateFormatSymbols symbols;
    private final Locale locale;

    AndroidDateFields(DateFormat format, DateFormatSymbols symbols, Locale locale) {
        this.format = format;
        this.symbols = symbols;
        this.locale = locale != null ? locale : Locale.getDefault();
    }

    /** Android also has {@code c} for the day of the week, and prints nothing for {@code b} and {@code B}. */
    static String inJdkLetters(String pattern) {
        StringBuilder known = new StringBuilder();
        boolean isQuoted = false;
        for (char c : pattern.toCharArray()) {
            isQuoted ^= c == '\'';
            if (isQuoted || c != 'b' && c != 'B') {
                known.append(c == 'c' && !isQuoted ? 'E' : c);
            }
        }
        return known.toString();
    }

    /** Null where the JDK's text is right. */
    String format(int letter, int count) {
        Calendar calendar = format.getCalendar();
        return switch (letter) {
            case DateFormatSymbols.PATTERN_MILLISECOND ->
                    digits((int) (calendar.get(Calendar.MILLISECOND) / 1000.0 * Math.pow(10, count)), count);
            case DateFormatSymbols.PATTERN_MONTH, DateFormatSymbols.PATTERN_MONTH_STANDALONE -> {
                int style = letter == DateFormatSymbols.PATTERN_MONTH ? Calendar.NARROW_FORMAT : Calendar.NARROW_STANDALONE;
                yield count > NARROW ? digits(calendar.get(Calendar.MONTH) + 1, count)
                        : count == NARROW ? calendar.getDisplayName(Calendar.MONTH, style, locale) : null;
            }
            case DateFormatSymbols.PATTERN_DAY_OF_WEEK ->
                    count > NARROW ? symbols.getShortWeekdays()[calendar.get(Calendar.DAY_OF_WEEK)]
                            : count == NARROW ? calendar.getDisplayName(Calendar.DAY_OF_WEEK, Calendar.NARROW_FORMAT, locale) : null;
            case DateFormatSymbols.PATTERN_ZONE_VALUE -> {
                String offset = ZoneNames.offset(offset(calendar));
                yield count < 4 ? null : count == 4 ? offset : offset.substring("GMT".length());
            }
            case DateFormatSymbols.PATTERN_ZONE_NAME -> symbols.isZoneStringsSet ? null : zoneName(calendar, count >= 4);
            default -> null;
        };
    }

    private String zoneName(Calendar calendar, boolean isLong) {
        boolean isDaylight = calendar.get(Calendar.DST_OFFSET) != 0;
        String name = ZoneNames.find(calendar.getTimeZone().getID(), isDaylight, isLong, locale);
        return name != null ? name : ZoneNames.offset(offset(calendar));
    }

    private static int offset(Calendar calendar) {
        return calendar.get(Calendar.ZONE_OFFSET) + calendar.get(Calendar.DST_OFFSET);
    }

    private String digits(int value, int count) {
        char zero = format.getNumberFormat() instanceof DecimalFormat decimal ? decimal.getDecimalFormatSymbols().getZeroDigit() : '0';
        char[] digits = new char[count];
        for (int i = count - 1; i >= 0; i--, value /= 10) {
            digits[i] = (char) (zero + value % 10);
        }
        return new String(digits);
    }

    /** Sets the milliseconds again, from digits that are a fraction of a second. */
    static void parseFraction(String text, CalendarBuilder fields) {
        String digits = text.strip();
        double value = 0;
        for (int i = 0; i < digits.length(); i++) {
            value = value * 10 + Math.max(Character.digit(digits.charAt(i), 10), 0);
        }
        value = digits.startsWith("-") ? -value : value;
        fields.set(Calendar.MILLISECOND, (int) (value / Math.pow(10, digits.length()) * 1000));
    }

    /**
     * Android takes an offset with or without a colon, and with one digit for the hour, wherever the pattern does not
     * ask for the colon. Returns the end of such an offset, or -1 to leave the text to the JDK.
     */
    static int parseOffset(String text, int start, int letter, int count, CalendarBuilder fields) {
        boolean isIso = letter == DateFormatSymbols.PATTERN_ISO_ZONE;
        if (isIso ? count == 1 : letter != DateFormatSymbols.PATTERN_ZONE_NAME && letter != DateFormatSymbols.PATTERN_ZONE_VALUE) {
            return -1;
        }
        int i = start;
        while (text.startsWith(" ", i) || text.startsWith("\t", i)) {
            i++;
        }
        i += !isIso && text.regionMatches(true, i, "GMT", 0, 3) ? 3 : 0;
        int sign = text.startsWith("+", i) ? 1 : text.startsWith("-", i) ? -1 : 0;
        int hourDigits = number(text, i + 1, 2) >= 0 ? 2 : 1;
        int hours = number(text, i + 1, hourDigits);
        i += 1 + hourDigits;
        boolean hasColon = text.startsWith(":", i);
        i += hasColon ? 1 : 0;
        int minutes = number(text, i, 2);
        if (sign == 0 || hours < 0 || hours > 23 || minutes < 0 || minutes > 59 || isIso && count == 3 && !hasColon) {
            return -1;
        }
        fields.set(Calendar.ZONE_OFFSET, sign * (hours * 60 + minutes) * 60_000).set(Calendar.DST_OFFSET, 0);
        return i + 2;
    }

    /** -1 unless there are that many digits. */
    private static int number(String text, int start, int digits) {
        int value = 0;
        for (int i = start; i < start + digits; i++) {
            if (i >= text.length() || text.charAt(i) < '0' || text.charAt(i) > '9') {
                return -1;
            }
            value = value * 10 + text.charAt(i) - '0';
        }
        return value;
    }

    /** Returns the end of the name, or {@code -start} if there is none that the locale uses. */
    int parseZoneName(String text, int start, CalendarBuilder fields) {
        ZoneNames.Match match = ZoneNames.match(text, start, format.getTimeZone().getID(), locale);
        if (match == null) {
            return -start;
        }
        TimeZone zone = TimeZone.getTimeZone(match.zone());
        format.setTimeZone(zone);
        if (!match.isDaylight() || zone.getDSTSavings() != 0) {
            fields.clear(Calendar.ZONE_OFFSET).set(Calendar.DST_OFFSET, match.isDaylight() ? zone.getDSTSavings() : 0);
        }
        return start + match.length();
    }
}
