package android.text.format;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

public class DateUtils {
    public static final long SECOND_IN_MILLIS = 1000L;
    public static final long MINUTE_IN_MILLIS = 60000L;
    public static final long HOUR_IN_MILLIS = 3600000L;
    public static final long DAY_IN_MILLIS = 86400000L;
    public static final long WEEK_IN_MILLIS = 604800000L;
    public static final long YEAR_IN_MILLIS = 31449600000L;

    public static boolean isToday(long millis) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(millis), ZoneId.systemDefault()).equals(LocalDate.now());
    }

    public static String formatElapsedTime(long seconds) {
        if (seconds < 3600) {
            return String.format("%02d:%02d", Math.max(seconds, 0) / 60, seconds < 0 ? seconds : seconds % 60);
        }
        return String.format("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    public static String formatElapsedTime(StringBuilder reused, long seconds) {
        String text = formatElapsedTime(seconds);
        return reused == null ? text : reused.replace(0, reused.length(), text).toString();
    }
}
