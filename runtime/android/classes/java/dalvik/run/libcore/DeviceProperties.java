package dalvik.run.libcore;

import dalvik.run.Device;
import dalvik.run.Startup;
import dalvik.run.app.Profile;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** The system properties of an app. As on Android, those that describe the platform are defaults that cannot be changed. */
@SuppressWarnings("serial")
public final class DeviceProperties extends Properties {
    private static final String PROJECT = "The Android Project", SITE = "http://www.android.com/";

    private static final int UIDS_PER_USER = 100_000, FIRST_APP_UID = 10_000;

    private static final String[][] OF_PLATFORM = {
        {"android.icu.cldr.version", "42.0"}, {"android.icu.library.version", "72.1"}, {"android.icu.unicode.version", "15.0"},
        {"file.encoding", "UTF-8"}, {"file.separator", "/"}, {"line.separator", "\n"}, {"path.separator", ":"},
        {"java.class.path", "."}, {"java.class.version", "50.0"}, {"java.compiler", ""}, {"java.ext.dirs", ""},
        {"java.home", "/apex/com.android.art"}, {"java.library.path", "/system/lib64:/system_ext/lib64"},
        {"java.net.preferIPv6Addresses", "false"}, {"java.runtime.name", "Android Runtime"}, {"java.runtime.version", "0.9"},
        {"java.specification.name", "Dalvik Core Library"}, {"java.specification.vendor", PROJECT},
        {"java.specification.version", "0.9"}, {"java.vendor", PROJECT}, {"java.vendor.url", SITE}, {"java.version", "0"},
        {"java.vm.name", "Dalvik"}, {"java.vm.specification.name", "Dalvik Virtual Machine Specification"},
        {"java.vm.specification.vendor", PROJECT}, {"java.vm.specification.version", "0.9"}, {"java.vm.vendor", PROJECT},
        {"java.vm.vendor.url", SITE}, {"java.vm.version", "2.1.0"}, {"os.name", "Linux"}, {"user.dir", "/"},
        {"user.variant", ""},
    };

    /** What OpenJDK's classes need to find as it really is. */
    private static final String[] OF_HOST = {
        "java.class.path", "java.class.version", "java.home", "java.specification.version", "java.version",
        "java.vm.specification.version", "native.encoding", "os.arch", "sun.arch.data.model", "sun.boot.library.path",
        "sun.cpu.endian", "sun.io.unicode.encoding", "sun.jnu.encoding", "user.dir",
    };

    /** The table that the library reads: this one, under what only the library is told. */
    public final Properties ofLibrary = new Properties(this);

    private DeviceProperties(Properties fixed) {
        super(fixed);
    }

    /** {@code initial} has the properties that there would be outside Android mode. Those that the user gave are kept. */
    public static Properties from(Map<String, String> initial) {
        Map<String, String> chosen = new HashMap<>();
        for (String key : Startup.chosenKeys()) {
            chosen.put(key, initial.get(key));
        }
        // The command line sets this one itself.
        chosen.remove("java.class.path");
        Properties fixed = ofPlatform(chosen.containsKey("user.language"));
        DeviceProperties table = new DeviceProperties(fixed);
        table.putChangeable();
        chosen.forEach((key, value) -> (fixed.containsKey(key) ? fixed : table).put(key, value));
        for (String key : OF_HOST) {
            table.ofLibrary.put(key, initial.get(key));
        }
        table.ofLibrary.put("java.locale.useOldISOCodes", "true");
        table.ofLibrary.put("user.timezone", chosen.getOrDefault("user.timezone", device("persist.sys.timezone", "GMT")));
        return table;
    }

    private static Properties ofPlatform(boolean isLocaleChosen) {
        Properties fixed = new Properties();
        for (String[] pair : OF_PLATFORM) {
            fixed.put(pair[0], pair[1]);
        }
        int uid = Profile.number("app.uid");
        fixed.put("user.name", "u" + uid / UIDS_PER_USER + "_a" + (uid % UIDS_PER_USER - FIRST_APP_UID));
        fixed.put("os.version", device("kernel.release", "5.10.177-android13-4"));
        fixed.put("os.arch", switch (device("ro.product.cpu.abi", "")) {
            case "x86_64" -> "x86_64";
            case "x86" -> "i686";
            case "armeabi", "armeabi-v7a" -> "armv7l";
            default -> "aarch64";
        });
        if (!isLocaleChosen) {
            // Locale cannot parse the tag yet, since it starts by reading these.
            String tag = device("persist.sys.locale", "en-US");
            String[] parts = tag.split("-");
            int region = parts.length > 1 && parts[1].length() == 4 ? 2 : 1;
            fixed.put("user.locale", tag);
            fixed.put("user.language", parts.length > 0 ? parts[0] : "");
            fixed.put("user.region", region < parts.length && parts[region].length() > 1 ? parts[region] : "");
        }
        return fixed;
    }

    private void putChangeable() {
        put("user.home", "");
        put("java.io.tmpdir", "/data/local/tmp");
        put("http.agent", "Dalvik/2.1.0 (Linux; U; Android " + device("ro.build.version.release", "14") + "; "
                + device("ro.product.model", "") + " Build/" + device("ro.build.id", "") + ")");
    }

    private static String device(String name, String fallback) {
        return Objects.requireNonNullElse(Device.property(name), fallback);
    }

    /** What {@code System.setProperties} does: the platform's stay. */
    public synchronized void replaceWith(Properties replacement) {
        if (replacement == this) {
            return;
        }
        clear();
        if (replacement == null) {
            putChangeable();
        } else {
            putAll(replacement);
        }
    }

    @Override
    public synchronized Object put(Object key, Object value) {
        return defaults.containsKey(key) ? defaults.get(key) : super.put(key, value);
    }

    @Override
    public synchronized void putAll(Map<?, ?> entries) {
        entries.forEach(this::put);
    }
}
