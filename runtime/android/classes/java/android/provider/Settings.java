package android.provider;

import android.content.ContentResolver;
import android.content.Context;
import android.net.Uri;
import android.util.AndroidException;
import dalvik.run.app.Permissions;
import dalvik.run.app.SettingsProvider;
import java.util.function.Function;

/** The device's settings, from its profile. */
public final class Settings {
    public static final String AUTHORITY = "settings";

    // Code that was built for an older Android reads these by reflection.
    public static final String ACTION_APPLICATION_DETAILS_SETTINGS = "android.settings.APPLICATION_DETAILS_SETTINGS";
    public static final String ACTION_MANAGE_OVERLAY_PERMISSION = "android.settings.action.MANAGE_OVERLAY_PERMISSION";
    public static final String ACTION_MANAGE_WRITE_SETTINGS = "android.settings.action.MANAGE_WRITE_SETTINGS";

    private Settings() {}

    public static class SettingNotFoundException extends AndroidException {
        public SettingNotFoundException(String name) {
            super(name);
        }
    }

    public static boolean canDrawOverlays(Context context) {
        return Permissions.has("SYSTEM_ALERT_WINDOW");
    }

    /** Throws if the setting is absent, or is no such number. */
    private static <T> T parse(String table, String name, Function<String, T> parser) throws SettingNotFoundException {
        T value = parse(table, name, parser, null);
        if (value == null) {
            throw new SettingNotFoundException(name);
        }
        return value;
    }

    private static <T> T parse(String table, String name, Function<String, T> parser, T fallback) {
        String text = SettingsProvider.get(table, name);
        try {
            return text == null ? fallback : parser.apply(text);
        } catch (NumberFormatException malformed) {
            return fallback;
        }
    }

    public static final class System {
        private static final String TABLE = "system";

        public static final Uri CONTENT_URI = Uri.parse("content://settings/" + TABLE);
        public static final Uri DEFAULT_RINGTONE_URI = getUriFor("ringtone");
        public static final Uri DEFAULT_NOTIFICATION_URI = getUriFor("notification_sound");
        public static final Uri DEFAULT_ALARM_ALERT_URI = getUriFor("alarm_alert");

        public static boolean canWrite(Context context) {
            return Permissions.has("WRITE_SETTINGS");
        }

        public static Uri getUriFor(String name) {
            return Uri.withAppendedPath(CONTENT_URI, name);
        }

        public static String getString(ContentResolver resolver, String name) {
            return SettingsProvider.get(TABLE, name);
        }

        public static boolean putString(ContentResolver resolver, String name, String value) {
            SettingsProvider.put(TABLE, name, value);
            return true;
        }

        public static int getInt(ContentResolver resolver, String name, int fallback) {
            return parse(TABLE, name, Integer::valueOf, fallback);
        }

        public static int getInt(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Integer::valueOf);
        }

        public static boolean putInt(ContentResolver resolver, String name, int value) {
            return putString(resolver, name, String.valueOf(value));
        }

        public static long getLong(ContentResolver resolver, String name, long fallback) {
            return parse(TABLE, name, Long::valueOf, fallback);
        }

        public static long getLong(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Long::valueOf);
        }

        public static boolean putLong(ContentResolver resolver, String name, long value) {
            return putString(resolver, name, String.valueOf(value));
        }

        public static float getFloat(ContentResolver resolver, String name, float fallback) {
            return parse(TABLE, name, Float::valueOf, fallback);
        }

        public static float getFloat(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Float::valueOf);
        }

        public static boolean putFloat(ContentResolver resolver, String name, float value) {
            return putString(resolver, name, String.valueOf(value));
        }
    }

    public static final class Secure {
        private static final String TABLE = "secure";

        public static final Uri CONTENT_URI = Uri.parse("content://settings/" + TABLE);
        public static final String ANDROID_ID = "android_id";

        public static Uri getUriFor(String name) {
            return Uri.withAppendedPath(CONTENT_URI, name);
        }

        public static String getString(ContentResolver resolver, String name) {
            return SettingsProvider.get(TABLE, name);
        }

        public static boolean putString(ContentResolver resolver, String name, String value) {
            SettingsProvider.put(TABLE, name, value);
            return true;
        }

        public static int getInt(ContentResolver resolver, String name, int fallback) {
            return parse(TABLE, name, Integer::valueOf, fallback);
        }

        public static int getInt(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Integer::valueOf);
        }

        public static boolean putInt(ContentResolver resolver, String name, int value) {
            return putString(resolver, name, String.valueOf(value));
        }

        public static long getLong(ContentResolver resolver, String name, long fallback) {
            return parse(TABLE, name, Long::valueOf, fallback);
        }

        public static long getLong(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Long::valueOf);
        }

        public static boolean putLong(ContentResolver resolver, String name, long value) {
            return putString(resolver, name, String.valueOf(value));
        }

        public static float getFloat(ContentResolver resolver, String name, float fallback) {
            return parse(TABLE, name, Float::valueOf, fallback);
        }

        public static float getFloat(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Float::valueOf);
        }

        public static boolean putFloat(ContentResolver resolver, String name, float value) {
            return putString(resolver, name, String.valueOf(value));
        }
    }

    public static final class Global {
        private static final String TABLE = "global";

        public static final Uri CONTENT_URI = Uri.parse("content://settings/" + TABLE);

        public static Uri getUriFor(String name) {
            return Uri.withAppendedPath(CONTENT_URI, name);
        }

        public static String getString(ContentResolver resolver, String name) {
            return SettingsProvider.get(TABLE, name);
        }

        public static boolean putString(ContentResolver resolver, String name, String value) {
            SettingsProvider.put(TABLE, name, value);
            return true;
        }

        public static int getInt(ContentResolver resolver, String name, int fallback) {
            return parse(TABLE, name, Integer::valueOf, fallback);
        }

        public static int getInt(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Integer::valueOf);
        }

        public static boolean putInt(ContentResolver resolver, String name, int value) {
            return putString(resolver, name, String.valueOf(value));
        }

        public static long getLong(ContentResolver resolver, String name, long fallback) {
            return parse(TABLE, name, Long::valueOf, fallback);
        }

        public static long getLong(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Long::valueOf);
        }

        public static boolean putLong(ContentResolver resolver, String name, long value) {
            return putString(resolver, name, String.valueOf(value));
        }

        public static float getFloat(ContentResolver resolver, String name, float fallback) {
            return parse(TABLE, name, Float::valueOf, fallback);
        }

        public static float getFloat(ContentResolver resolver, String name) throws SettingNotFoundException {
            return parse(TABLE, name, Float::valueOf);
        }

        public static boolean putFloat(ContentResolver resolver, String name, float value) {
            return putString(resolver, name, String.valueOf(value));
        }
    }
}
