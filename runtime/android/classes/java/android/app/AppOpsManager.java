package android.app;

import android.os.Process;
import dalvik.run.app.PackageService;
import dalvik.run.app.Permissions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** An operation is allowed if the app has the permission that guards it. */
public class AppOpsManager {
    public static final int MODE_ALLOWED = 0, MODE_IGNORED = 1, MODE_ERRORED = 2, MODE_DEFAULT = 3;

    // Apps read these hidden ones by reflection.
    public static final int OP_POST_NOTIFICATION = 11, OP_WRITE_SETTINGS = 23, OP_SYSTEM_ALERT_WINDOW = 24;

    /** The permissions whose operations are not named after them. */
    private static final Map<String, String> RENAMED = Map.of(
            "ACCESS_COARSE_LOCATION", "coarse_location",
            "ACCESS_FINE_LOCATION", "fine_location",
            "POST_NOTIFICATIONS", "post_notification",
            "PACKAGE_USAGE_STATS", "get_usage_stats",
            "ACCESS_MOCK_LOCATION", "mock_location");

    /** Those that a user grants in the settings, and for which the answer until then is to ask the permission. */
    private static final Set<String> SPECIAL = Set.of("SYSTEM_ALERT_WINDOW", "WRITE_SETTINGS", "PACKAGE_USAGE_STATS",
            "REQUEST_INSTALL_PACKAGES", "MANAGE_EXTERNAL_STORAGE", "SCHEDULE_EXACT_ALARM", "ACCESS_MOCK_LOCATION");

    /** The first operations by their numbers; null for those that no permission of an app guards. */
    private static final List<String> NUMBERED = Arrays.asList(
            "ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION", "ACCESS_FINE_LOCATION", null, "READ_CONTACTS",
            "WRITE_CONTACTS", "READ_CALL_LOG", "WRITE_CALL_LOG", "READ_CALENDAR", "WRITE_CALENDAR", null,
            "POST_NOTIFICATIONS", null, "CALL_PHONE", "READ_SMS", null, "RECEIVE_SMS", null, "RECEIVE_MMS",
            "RECEIVE_WAP_PUSH", "SEND_SMS", null, null, "WRITE_SETTINGS", "SYSTEM_ALERT_WINDOW", null, "CAMERA",
            "RECORD_AUDIO");

    AppOpsManager() {}

    private static boolean hasOperation(String shortName) {
        return SPECIAL.contains(shortName) || Permissions.isDangerous(Permissions.fullName(shortName));
    }

    public static String permissionToOp(String permission) {
        String shortName = permission.replaceFirst("^android\\.permission\\.", "");
        if (shortName.equals(permission) || !hasOperation(shortName)) {
            return null;
        }
        return "android:" + RENAMED.getOrDefault(shortName, shortName.toLowerCase(Locale.ROOT));
    }

    public void checkPackage(int uid, String packageName) {
        if (!belongs(uid, packageName)) {
            throw new SecurityException("Package " + packageName + " does not belong to " + uid);
        }
    }

    private static boolean belongs(int uid, String packageName) {
        String[] names = PackageService.INSTANCE.getPackagesForUid(uid);
        return names != null && Arrays.asList(names).contains(packageName);
    }

    private static int modeOf(String permission, int uid, String packageName) {
        if (!belongs(uid, packageName)) {
            return MODE_ERRORED;
        }
        if (permission == null || Permissions.has(permission)) {
            return MODE_ALLOWED;
        }
        return permission.equals("ACCESS_MOCK_LOCATION") ? MODE_ERRORED
                : SPECIAL.contains(permission) ? MODE_DEFAULT : MODE_IGNORED;
    }

    private static int allowed(int mode, Object operation, int uid, String packageName) {
        if (mode == MODE_ERRORED) {
            throw new SecurityException(packageName + " from uid " + uid + " not allowed to perform " + operation);
        }
        return mode;
    }

    public int unsafeCheckOpNoThrow(String operation, int uid, String packageName) {
        if (!operation.startsWith("android:")) {
            throw new IllegalArgumentException("Unknown operation string: " + operation);
        }
        String name = operation.substring("android:".length());
        String permission = RENAMED.keySet().stream()
                .filter(each -> RENAMED.get(each).equals(name)).findFirst().orElse(name.toUpperCase(Locale.ROOT));
        return modeOf(hasOperation(permission) ? permission : null, uid, packageName);
    }

    public int checkOpNoThrow(int operation, int uid, String packageName) {
        return modeOf(operation >= 0 && operation < NUMBERED.size() ? NUMBERED.get(operation) : null, uid, packageName);
    }

    public int checkOp(int operation, int uid, String packageName) {
        return allowed(checkOpNoThrow(operation, uid, packageName), operation, uid, packageName);
    }

    public int unsafeCheckOp(String operation, int uid, String packageName) {
        return allowed(unsafeCheckOpNoThrow(operation, uid, packageName), operation, uid, packageName);
    }

    public int checkOpNoThrow(String operation, int uid, String packageName) {
        return unsafeCheckOpNoThrow(operation, uid, packageName);
    }

    public int checkOp(String operation, int uid, String packageName) {
        return unsafeCheckOp(operation, uid, packageName);
    }

    public int noteOpNoThrow(String operation, int uid, String packageName) {
        return unsafeCheckOpNoThrow(operation, uid, packageName);
    }

    public int noteOp(String operation, int uid, String packageName) {
        return unsafeCheckOp(operation, uid, packageName);
    }

    public int noteProxyOpNoThrow(String operation, String packageName) {
        return unsafeCheckOpNoThrow(operation, Process.myUid(), packageName);
    }

    public int noteProxyOp(String operation, String packageName) {
        return unsafeCheckOp(operation, Process.myUid(), packageName);
    }
}
