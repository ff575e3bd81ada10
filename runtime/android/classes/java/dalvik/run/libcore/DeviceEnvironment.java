package dalvik.run.libcore;

import dalvik.run.Device;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The environment that an app starts with: a phone's, and the device profile's {@code env.NAME} keys. */
public final class DeviceEnvironment {
    private static final String PREFIX = "env.";

    private static final String[][] OF_PLATFORM = {
        {"ANDROID_ART_ROOT", "/apex/com.android.art"}, {"ANDROID_ASSETS", "/system/app"}, {"ANDROID_BOOTLOGO", "1"},
        {"ANDROID_DATA", "/data"}, {"ANDROID_I18N_ROOT", "/apex/com.android.i18n"}, {"ANDROID_ROOT", "/system"},
        {"ANDROID_STORAGE", "/storage"}, {"ANDROID_TZDATA_ROOT", "/apex/com.android.tzdata"}, {"ASEC_MOUNTPOINT", "/mnt/asec"},
        {"DOWNLOAD_CACHE", "/data/cache"}, {"EXTERNAL_STORAGE", "/sdcard"},
        {"PATH", "/product/bin:/apex/com.android.runtime/bin:/apex/com.android.art/bin:/system_ext/bin:/system/bin"
                + ":/system/xbin:/odm/bin:/vendor/bin:/vendor/xbin"},
    };

    public static final Map<String, String> VARIABLES = Collections.unmodifiableMap(read());

    private DeviceEnvironment() {}

    private static Map<String, String> read() {
        Map<String, String> variables = new HashMap<>();
        for (String[] pair : OF_PLATFORM) {
            variables.put(pair[0], pair[1]);
        }
        for (String name : Device.propertyNames()) {
            if (name.startsWith(PREFIX)) {
                variables.put(name.substring(PREFIX.length()), Device.property(name));
            }
        }
        return variables;
    }
}
