package android.os;

import dalvik.run.Device;
import java.util.Objects;
import java.util.Set;

/** The properties of the device profile. As on a device, an app may not set any. */
public class SystemProperties {
    public static final int PROP_NAME_MAX = Integer.MAX_VALUE;
    public static final int PROP_VALUE_MAX = 91;

    private static final Set<String> TRUE = Set.of("1", "y", "yes", "on", "true");
    private static final Set<String> FALSE = Set.of("0", "n", "no", "off", "false");

    private SystemProperties() {}

    public static String get(String key) {
        return get(key, "");
    }

    public static String get(String key, String fallback) {
        String value = Device.property(key);
        return value == null || value.isEmpty() ? Objects.toString(fallback, "") : value;
    }

    public static int getInt(String key, int fallback) {
        long value = getLong(key, fallback);
        return value == (int) value ? (int) value : fallback;
    }

    public static long getLong(String key, long fallback) {
        String value = get(key);
        try {
            return value.startsWith("0x") ? Long.decode(value) : Long.parseLong(value);
        } catch (NumberFormatException notANumber) {
            return fallback;
        }
    }

    public static boolean getBoolean(String key, boolean fallback) {
        String value = get(key);
        return TRUE.contains(value) || fallback && !FALSE.contains(value);
    }

    public static void set(String key, String value) {
        throw new RuntimeException("failed to set system property \"" + key + "\" to \"" + value + "\" (check logcat for reason)");
    }
}
