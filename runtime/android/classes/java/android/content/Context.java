package android.content;

import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.res.AssetManager;
import android.content.res.ColorStateList;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.util.AttributeSet;
import android.view.Display;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.util.concurrent.Executor;

/** The app's way to the system. What needs a screen, such as starting an activity, is not here. */
public abstract class Context {
    public static final int MODE_PRIVATE = 0, MODE_APPEND = 0x8000;
    public static final int BIND_AUTO_CREATE = 1;
    public static final int CONTEXT_RESTRICTED = 4;

    // A compiler copies constants into Java code, but native code reads them from here.
    public static final String ACCESSIBILITY_SERVICE = "accessibility";
    public static final String ACCOUNT_SERVICE = "account";
    public static final String ACTIVITY_SERVICE = "activity";
    public static final String ALARM_SERVICE = "alarm";
    public static final String APP_OPS_SERVICE = "appops";
    public static final String BATTERY_SERVICE = "batterymanager";
    public static final String CLIPBOARD_SERVICE = "clipboard";
    public static final String CONNECTIVITY_SERVICE = "connectivity";
    public static final String DEVICE_POLICY_SERVICE = "device_policy";
    public static final String DISPLAY_SERVICE = "display";
    public static final String KEYGUARD_SERVICE = "keyguard";
    public static final String LOCATION_SERVICE = "location";
    public static final String NOTIFICATION_SERVICE = "notification";
    public static final String POWER_SERVICE = "power";
    public static final String TELEPHONY_SERVICE = "phone";
    public static final String UI_MODE_SERVICE = "uimode";
    public static final String USER_SERVICE = "user";
    public static final String WIFI_SERVICE = "wifi";
    public static final String WINDOW_SERVICE = "window";

    public abstract Context createPackageContext(
            String packageName, int flags) throws PackageManager.NameNotFoundException;

    public abstract Context createConfigurationContext(Configuration overrides);

    public abstract Context createDeviceProtectedStorageContext();

    public abstract Context createAttributionContext(String tag);

    public abstract String getAttributionTag();

    public abstract AttributionSource getAttributionSource();

    public abstract Display getDisplay();

    public abstract boolean isDeviceProtectedStorage();

    public abstract boolean isRestricted();

    public abstract boolean isUiContext();

    public abstract Context getApplicationContext();

    public abstract String getPackageName();

    public abstract String getOpPackageName();

    public abstract String getPackageCodePath();

    public abstract String getPackageResourcePath();

    public abstract ApplicationInfo getApplicationInfo();

    public abstract ClassLoader getClassLoader();

    public abstract Looper getMainLooper();

    public abstract Executor getMainExecutor();

    public abstract PackageManager getPackageManager();

    public abstract ContentResolver getContentResolver();

    public abstract Object getSystemService(String name);

    public abstract String getSystemServiceName(Class<?> type);

    public abstract AssetManager getAssets();

    public abstract Resources getResources();

    public abstract void setTheme(int style);

    public abstract Resources.Theme getTheme();

    public abstract File getDataDir();

    public abstract File getFilesDir();

    public abstract File getNoBackupFilesDir();

    public abstract File getCacheDir();

    public abstract File getCodeCacheDir();

    public abstract File getDir(String name, int mode);

    public abstract File getExternalFilesDir(String type);

    public abstract File[] getExternalFilesDirs(String type);

    public abstract File getExternalCacheDir();

    public abstract File[] getExternalCacheDirs();

    public abstract File[] getExternalMediaDirs();

    public abstract File getObbDir();

    public abstract File[] getObbDirs();

    public abstract File getFileStreamPath(String name);

    public abstract FileInputStream openFileInput(String name) throws FileNotFoundException;

    public abstract FileOutputStream openFileOutput(String name, int mode) throws FileNotFoundException;

    public abstract boolean deleteFile(String name);

    public abstract String[] fileList();

    public abstract File getDatabasePath(String name);

    public abstract String[] databaseList();

    public abstract boolean deleteDatabase(String name);

    public abstract File getSharedPreferencesPath(String name);

    public abstract SharedPreferences getSharedPreferences(String name, int mode);

    public abstract boolean deleteSharedPreferences(String name);

    public abstract boolean moveSharedPreferencesFrom(Context source, String name);

    public abstract int checkPermission(String permission, int pid, int uid);

    public abstract int checkSelfPermission(String permission);

    public abstract int checkCallingPermission(String permission);

    public abstract int checkCallingOrSelfPermission(String permission);

    public abstract void enforcePermission(String permission, int pid, int uid, String message);

    public abstract void enforceCallingPermission(String permission, String message);

    public abstract void enforceCallingOrSelfPermission(String permission, String message);

    public abstract Intent registerReceiver(BroadcastReceiver receiver, IntentFilter filter);

    public abstract Intent registerReceiver(BroadcastReceiver receiver, IntentFilter filter, int flags);

    public abstract Intent registerReceiver(
            BroadcastReceiver receiver, IntentFilter filter, String permission, Handler handler);

    public abstract Intent registerReceiver(
            BroadcastReceiver receiver, IntentFilter filter, String permission, Handler handler, int flags);

    public abstract void unregisterReceiver(BroadcastReceiver receiver);

    public abstract void sendBroadcast(Intent intent);

    public abstract void sendBroadcast(Intent intent, String permission);

    public abstract void sendOrderedBroadcast(Intent intent, String permission);

    public abstract void sendOrderedBroadcast(
            Intent intent, String permission, BroadcastReceiver last, Handler handler, int code, String data,
                    Bundle extras);

    public abstract ComponentName startService(Intent intent);

    public abstract ComponentName startForegroundService(Intent intent);

    public abstract boolean stopService(Intent intent);

    public abstract boolean bindService(Intent intent, ServiceConnection connection, int flags);

    public abstract boolean bindService(Intent intent, int flags, Executor executor, ServiceConnection connection);

    public abstract void unbindService(ServiceConnection connection);

    public final <T> T getSystemService(Class<T> type) {
        String name = getSystemServiceName(type);
        return name == null ? null : type.cast(getSystemService(name));
    }

    public void registerComponentCallbacks(ComponentCallbacks callbacks) {
        getApplicationContext().registerComponentCallbacks(callbacks);
    }

    public void unregisterComponentCallbacks(ComponentCallbacks callbacks) {
        getApplicationContext().unregisterComponentCallbacks(callbacks);
    }

    public final CharSequence getText(int id) {
        return getResources().getText(id);
    }

    public final String getString(int id) {
        return getResources().getString(id);
    }

    public final String getString(int id, Object... arguments) {
        return getResources().getString(id, arguments);
    }

    public final int getColor(int id) {
        return getResources().getColor(id, getTheme());
    }

    public final ColorStateList getColorStateList(int id) {
        return getResources().getColorStateList(id, getTheme());
    }

    public final TypedArray obtainStyledAttributes(int[] attributes) {
        return getTheme().obtainStyledAttributes(attributes);
    }

    public final TypedArray obtainStyledAttributes(int style, int[] attributes) {
        return getTheme().obtainStyledAttributes(style, attributes);
    }

    public final TypedArray obtainStyledAttributes(AttributeSet set, int[] attributes) {
        return getTheme().obtainStyledAttributes(set, attributes, 0, 0);
    }

    public final TypedArray obtainStyledAttributes(AttributeSet set, int[] attributes, int styleAttribute, int style) {
        return getTheme().obtainStyledAttributes(set, attributes, styleAttribute, style);
    }
}
