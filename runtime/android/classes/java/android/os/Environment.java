package android.os;

import dalvik.run.app.AppManifest;
import dalvik.run.app.Folders;
import dalvik.run.app.Permissions;
import java.io.File;

/** The shared storage is built in, and always mounted. */
public class Environment {
    public static final String MEDIA_MOUNTED = "mounted", MEDIA_UNKNOWN = "unknown";

    // These are not constants on Android, so code reads them.
    public static String DIRECTORY_ALARMS = "Alarms";
    public static String DIRECTORY_AUDIOBOOKS = "Audiobooks";
    public static String DIRECTORY_DCIM = "DCIM";
    public static String DIRECTORY_DOCUMENTS = "Documents";
    public static String DIRECTORY_DOWNLOADS = "Download";
    public static String DIRECTORY_MOVIES = "Movies";
    public static String DIRECTORY_MUSIC = "Music";
    public static String DIRECTORY_NOTIFICATIONS = "Notifications";
    public static String DIRECTORY_PICTURES = "Pictures";
    public static String DIRECTORY_PODCASTS = "Podcasts";
    public static String DIRECTORY_RECORDINGS = "Recordings";
    public static String DIRECTORY_RINGTONES = "Ringtones";
    public static String DIRECTORY_SCREENSHOTS = "Screenshots";

    public static File getRootDirectory() {
        return new File("/system");
    }

    public static File getDataDirectory() {
        return new File("/data");
    }

    public static File getDownloadCacheDirectory() {
        return new File("/data/cache");
    }

    public static File getStorageDirectory() {
        return new File("/storage");
    }

    public static File getExternalStorageDirectory() {
        return Folders.SHARED;
    }

    public static File getExternalStoragePublicDirectory(String type) {
        return new File(Folders.SHARED, type);
    }

    public static String getExternalStorageState() {
        return MEDIA_MOUNTED;
    }

    public static String getExternalStorageState(File path) {
        return isShared(path) ? MEDIA_MOUNTED : MEDIA_UNKNOWN;
    }

    public static String getStorageState(File path) {
        return getExternalStorageState(path);
    }

    public static boolean isExternalStorageEmulated() {
        return true;
    }

    public static boolean isExternalStorageEmulated(File path) {
        if (!isShared(path)) {
            throw new IllegalArgumentException("Failed to find storage device at " + path);
        }
        return true;
    }

    public static boolean isExternalStorageRemovable() {
        return false;
    }

    public static boolean isExternalStorageRemovable(File path) {
        return !isExternalStorageEmulated(path);
    }

    public static boolean isExternalStorageLegacy() {
        return AppManifest.targetSdk() < 29;
    }

    public static boolean isExternalStorageManager() {
        return Permissions.has("MANAGE_EXTERNAL_STORAGE");
    }

    private static boolean isShared(File path) {
        return path.toPath().startsWith(Folders.SHARED.toPath()) || path.toPath().startsWith("/sdcard");
    }
}
