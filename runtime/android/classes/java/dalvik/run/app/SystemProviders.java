package dalvik.run.app;

import android.content.ContentProvider;
import android.provider.Settings;
import dalvik.run.Missing;
import java.util.Map;

/**
 * The providers that every phone has. Only that of the settings is here; to say that another does not exist would be
 * false.
 */
public final class SystemProviders {
    /** The permission that reading each needs, if any. */
    private static final Map<String, String> LACKING = Map.of(
            "com.android.contacts", "READ_CONTACTS",
            "contacts", "READ_CONTACTS",
            "call_log", "READ_CALL_LOG",
            "com.android.calendar", "READ_CALENDAR",
            "sms", "READ_SMS",
            "mms", "READ_SMS",
            "mms-sms", "READ_SMS",
            "media", "",
            "downloads", "",
            "telephony", "");

    private SystemProviders() {}

    /** Null if a phone has none of that name. */
    public static ContentProvider find(String authority) {
        String permission = LACKING.get(authority);
        if (permission == null) {
            return authority.equals(Settings.AUTHORITY) ? new SettingsProvider() : null;
        }
        if (!permission.isEmpty() && !Permissions.has(permission)) {
            throw new SecurityException(
                    "Permission Denial: opening provider " + authority + " requires "
                            + Permissions.fullName(permission));
        }
        Missing.note("content://" + authority);
        throw new NoClassDefFoundError("dalvik-run has no provider for content://" + authority);
    }
}
