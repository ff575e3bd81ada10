package android.util;

public class TimeUtils {
    private static final long[] UNIT_MILLIS = {86_400_000, 3_600_000, 60_000, 1000};

    private TimeUtils() {}

    /** Such as {@code +1h0m5s20ms}. */
    public static void formatDuration(long millis, StringBuilder text) {
        if (millis == 0) {
            text.append('0');
            return;
        }
        text.append(millis > 0 ? '+' : '-');
        long whole = Math.abs(millis);
        long left = whole;
        for (int unit = 0; unit < UNIT_MILLIS.length; unit++) {
            if (whole >= UNIT_MILLIS[unit]) {
                text.append(left / UNIT_MILLIS[unit]).append("dhms".charAt(unit));
            }
            left %= UNIT_MILLIS[unit];
        }
        text.append(left).append("ms");
    }
}
