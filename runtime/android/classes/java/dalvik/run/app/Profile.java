package dalvik.run.app;

import dalvik.run.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Typed answers from the device profile. */
public final class Profile {
    private Profile() {}

    /** Empty if it is not set. */
    public static String text(String key) {
        return Objects.toString(Device.property(key), "");
    }

    public static int number(String key) {
        try {
            return Integer.decode(text(key));
        } catch (NumberFormatException malformed) {
            throw invalid(key, "a whole number");
        }
    }

    public static boolean flag(String key) {
        return switch (text(key)) {
            case "true", "1" -> true;
            case "false", "0", "" -> false;
            default -> throw invalid(key, "true or false");
        };
    }

    /** Commas part the items. */
    public static List<String> list(String key) {
        List<String> items = new ArrayList<>();
        for (String item : text(key).split(",")) {
            if (!item.isBlank()) {
                items.add(item.strip());
            }
        }
        return items;
    }

    /** The values of the keys that start so, by the rest of each key. */
    public static Map<String, String> section(String prefix) {
        Map<String, String> found = new TreeMap<>();
        for (String key : Device.propertyNames()) {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), text(key));
            }
        }
        return found;
    }

    public static int apiLevel() {
        return number("ro.build.version.sdk");
    }

    public static IllegalStateException invalid(String key, String wanted) {
        return new IllegalStateException(
                "the device profile's " + key + " is '" + text(key) + "', and must be " + wanted);
    }
}
