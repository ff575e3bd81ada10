package android.os.ext;

import android.os.SystemProperties;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

public class SdkExtensions {
    public static final int AD_SERVICES = 1_000_000;

    /** What the device profile calls each. */
    private static final Map<Integer, String> NAMES =
            Map.of(30, "r", 31, "s", 33, "t", 34, "u", AD_SERVICES, "ad_services");
    /** What Android 14 was released with. */
    private static final int RELEASED = 7;

    private SdkExtensions() {}

    public static int getExtensionVersion(int extension) {
        if (extension < 30) {
            throw new IllegalArgumentException("not a valid extension: " + extension);
        }
        return NAMES.containsKey(extension)
                ? SystemProperties.getInt("build.version.extensions." + NAMES.get(extension), RELEASED) : 0;
    }

    public static Map<Integer, Integer> getAllExtensionVersions() {
        Map<Integer, Integer> versions = new HashMap<>();
        NAMES.keySet().forEach(extension -> versions.put(extension, getExtensionVersion(extension)));
        return Collections.unmodifiableMap(versions);
    }
}
