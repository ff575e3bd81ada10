package dalvik.run.app;

import android.content.pm.PermissionInfo;
import android.os.Process;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the app may do, as just after it is installed: it has the normal permissions that it asks for, and its own. The
 * device profile's {@code app.granted} says which others the user has given it.
 */
public final class Permissions {
    private static final String PLATFORM = "android.permission.";

    private static final Set<String> NORMAL = names("""
            ACCESS_ADSERVICES_AD_ID ACCESS_ADSERVICES_ATTRIBUTION ACCESS_ADSERVICES_CUSTOM_AUDIENCE
            ACCESS_ADSERVICES_TOPICS ACCESS_LOCATION_EXTRA_COMMANDS ACCESS_NETWORK_STATE ACCESS_NOTIFICATION_POLICY
            ACCESS_WIFI_STATE AUTHENTICATE_ACCOUNTS BLUETOOTH BLUETOOTH_ADMIN BROADCAST_STICKY CALL_COMPANION_APP
            CHANGE_NETWORK_STATE CHANGE_WIFI_MULTICAST_STATE CHANGE_WIFI_STATE DETECT_SCREEN_CAPTURE
            DISABLE_KEYGUARD EXPAND_STATUS_BAR FLASHLIGHT FOREGROUND_SERVICE FOREGROUND_SERVICE_CAMERA
            FOREGROUND_SERVICE_CONNECTED_DEVICE FOREGROUND_SERVICE_DATA_SYNC FOREGROUND_SERVICE_HEALTH
            FOREGROUND_SERVICE_LOCATION FOREGROUND_SERVICE_MEDIA_PLAYBACK FOREGROUND_SERVICE_MEDIA_PROJECTION
            FOREGROUND_SERVICE_MICROPHONE FOREGROUND_SERVICE_PHONE_CALL FOREGROUND_SERVICE_REMOTE_MESSAGING
            FOREGROUND_SERVICE_SPECIAL_USE FOREGROUND_SERVICE_SYSTEM_EXEMPTED GET_PACKAGE_SIZE GET_TASKS
            HIDE_OVERLAY_WINDOWS HIGH_SAMPLING_RATE_SENSORS INTERNET KILL_BACKGROUND_PROCESSES MANAGE_ACCOUNTS
            MANAGE_OWN_CALLS MODIFY_AUDIO_SETTINGS NFC NFC_PREFERRED_PAYMENT_INFO NFC_TRANSACTION_EVENT
            PERSISTENT_ACTIVITY QUERY_ALL_PACKAGES READ_BASIC_PHONE_STATE READ_PROFILE READ_SYNC_SETTINGS
            READ_SYNC_STATS RECEIVE_BOOT_COMPLETED REORDER_TASKS REQUEST_COMPANION_RUN_IN_BACKGROUND
            REQUEST_COMPANION_USE_DATA_IN_BACKGROUND REQUEST_DELETE_PACKAGES REQUEST_IGNORE_BATTERY_OPTIMIZATIONS
            REQUEST_PASSWORD_COMPLEXITY RESTART_PACKAGES RUN_USER_INITIATED_JOBS SET_WALLPAPER SET_WALLPAPER_HINTS
            TRANSMIT_IR USE_BIOMETRIC USE_CREDENTIALS USE_EXACT_ALARM USE_FINGERPRINT USE_FULL_SCREEN_INTENT
            VIBRATE WAKE_LOCK WRITE_PROFILE WRITE_SMS WRITE_SYNC_SETTINGS com.android.alarm.permission.SET_ALARM
            com.android.launcher.permission.INSTALL_SHORTCUT com.android.launcher.permission.UNINSTALL_SHORTCUT""");

    private static final Set<String> DANGEROUS = names("""
            ACCEPT_HANDOVER ACCESS_BACKGROUND_LOCATION ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION
            ACCESS_MEDIA_LOCATION ACTIVITY_RECOGNITION ANSWER_PHONE_CALLS BLUETOOTH_ADVERTISE BLUETOOTH_CONNECT
            BLUETOOTH_SCAN BODY_SENSORS BODY_SENSORS_BACKGROUND CALL_PHONE CAMERA GET_ACCOUNTS NEARBY_WIFI_DEVICES
            POST_NOTIFICATIONS PROCESS_OUTGOING_CALLS READ_CALENDAR READ_CALL_LOG READ_CELL_BROADCASTS
            READ_CONTACTS READ_EXTERNAL_STORAGE READ_MEDIA_AUDIO READ_MEDIA_IMAGES READ_MEDIA_VIDEO
            READ_MEDIA_VISUAL_USER_SELECTED READ_PHONE_NUMBERS READ_PHONE_STATE READ_SMS RECEIVE_MMS RECEIVE_SMS
            RECEIVE_WAP_PUSH RECORD_AUDIO SEND_SMS USE_SIP UWB_RANGING WRITE_CALENDAR WRITE_CALL_LOG WRITE_CONTACTS
            WRITE_EXTERNAL_STORAGE com.android.voicemail.permission.ADD_VOICEMAIL""");

    private Permissions() {}

    private static Set<String> names(String list) {
        return Arrays.stream(list.split("\\s+")).map(Permissions::fullName).collect(Collectors.toUnmodifiableSet());
    }

    /** The platform's may be written without their package. */
    public static String fullName(String name) {
        return name.contains(".") ? name : PLATFORM + name;
    }

    /** Whether it is one of the platform's that a user is asked for. */
    public static boolean isDangerous(String name) {
        return DANGEROUS.contains(name);
    }

    public static boolean isRequested(String name) {
        return AppManifest.isPresent() && InstalledApp.get().requestedPermissions.contains(name);
    }

    public static boolean isGranted(String name) {
        if (!isRequested(name)) {
            return false;
        }
        PermissionInfo info = find(name);
        boolean isDangerous = info != null && info.getProtection() == PermissionInfo.PROTECTION_DANGEROUS;
        // An app from before run-time permissions gets them when it is installed.
        if (info != null && (!isDangerous || AppManifest.targetSdk() < 23)) {
            return true;
        }
        return Profile.list("app.granted").stream()
                .anyMatch(given -> given.equals("*") ? isDangerous : fullName(given).equals(name));
    }

    /** Whether it has one of the platform's, which is named without its package. */
    public static boolean has(String shortName) {
        return isGranted(fullName(shortName));
    }

    /** Throws as a system service does. */
    public static void enforce(String shortName, String service) {
        if (!has(shortName)) {
            throw new SecurityException(
                    service + ": Neither user " + Process.myUid() + " nor current process has " + fullName(shortName)
                            + ".");
        }
    }

    /** Null unless it is the app's own, or a normal or dangerous one of the platform's. */
    public static PermissionInfo find(String name) {
        if (!NORMAL.contains(name) && !DANGEROUS.contains(name)) {
            return InstalledApp.get().declaredPermissions.stream()
                    .filter(info -> name.equals(info.name)).findFirst().map(PermissionInfo::new).orElse(null);
        }
        PermissionInfo info = new PermissionInfo();
        info.name = name;
        info.packageName = "android";
        info.protectionLevel = NORMAL.contains(name)
                ? PermissionInfo.PROTECTION_NORMAL : PermissionInfo.PROTECTION_DANGEROUS;
        return info;
    }
}
