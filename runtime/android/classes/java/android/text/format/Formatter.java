package android.text.format;

import android.content.Context;
import java.util.List;

/** Numbers follow the locale, but units are always English. */
public final class Formatter {
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB");

    public static String formatFileSize(Context context, long bytes) {
        return context == null ? "" : format(bytes, false);
    }

    public static String formatShortFileSize(Context context, long bytes) {
        return context == null ? "" : format(bytes, true);
    }

    private static String format(long bytes, boolean isShort) {
        float size = Math.abs((float) bytes);
        int unit = 0;
        for (; size > 900 && unit < UNITS.size() - 1; unit++) {
            size /= 1000;
        }
        int decimals = unit == 0 || size >= 100 ? 0 : !isShort || size < 1 ? 2 : size < 10 ? 1 : 0;
        return String.format("%." + decimals + "f %s", Math.copySign(size, bytes), UNITS.get(unit));
    }

    /** The lowest byte comes first. */
    public static String formatIpAddress(int address) {
        return (address & 0xff) + "." + (address >> 8 & 0xff) + "." + (address >> 16 & 0xff) + "." + (address >>> 24);
    }
}
