package android.content;

import android.app.ActivityThread;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.res.AssetManager;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.view.Display;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.util.concurrent.Executor;

/** Passes each call on to another context. */
public class ContextWrapper extends Context {
    Context mBase;

    /** Whether it is an activity, service or application, which the system would attach. */
    private final boolean isComponent;

    /** A component that the user makes is never attached, and then acts on the app's context. Not in Android's API. */
    protected ContextWrapper() {
        isComponent = true;
    }

    public ContextWrapper(Context base) {
        mBase = base;
        isComponent = false;
    }

    protected void attachBaseContext(Context base) {
        if (mBase != null) {
            throw new IllegalStateException("Base context already set");
        }
        mBase = base;
    }

    public Context getBaseContext() {
        return base();
    }

    private Context base() {
        return mBase == null && isComponent ? ActivityThread.appContext() : mBase;
    }

    @Override
    public Context createPackageContext(String packageName, int flags) throws PackageManager.NameNotFoundException {
        return base().createPackageContext(packageName, flags);
    }

    @Override
    public Context createConfigurationContext(Configuration overrides) {
        return base().createConfigurationContext(overrides);
    }

    @Override
    public Context createDeviceProtectedStorageContext() {
        return base().createDeviceProtectedStorageContext();
    }

    @Override
    public Context createAttributionContext(String tag) {
        return base().createAttributionContext(tag);
    }

    @Override
    public String getAttributionTag() {
        return base().getAttributionTag();
    }

    @Override
    public AttributionSource getAttributionSource() {
        return base().getAttributionSource();
    }

    @Override
    public Display getDisplay() {
        return base().getDisplay();
    }

    @Override
    public boolean isDeviceProtectedStorage() {
        return base().isDeviceProtectedStorage();
    }

    @Override
    public boolean isRestricted() {
        return base().isRestricted();
    }

    @Override
    public boolean isUiContext() {
        return base().isUiContext();
    }

    @Override
    public Context getApplicationContext() {
        return base().getApplicationContext();
    }

    @Override
    public String getPackageName() {
        return base().getPackageName();
    }

    @Override
    public String getOpPackageName() {
        return base().getOpPackageName();
    }

    @Override
    public String getPackageCodePath() {
        return base().getPackageCodePath();
    }

    @Override
    public String getPackageResourcePath() {
        return base().getPackageResourcePath();
    }

    @Override
    public ApplicationInfo getApplicationInfo() {
        return base().getApplicationInfo();
    }

    @Override
    public ClassLoader getClassLoader() {
        return base().getClassLoader();
    }

    @Override
    public Looper getMainLooper() {
        return base().getMainLooper();
    }

    @Override
    public Executor getMainExecutor() {
        return base().getMainExecutor();
    }

    @Override
    public PackageManager getPackageManager() {
        return base().getPackageManager();
    }

    @Override
    public ContentResolver getContentResolver() {
        return base().getContentResolver();
    }

    @Override
    public Object getSystemService(String name) {
        return base().getSystemService(name);
    }

    @Override
    public String getSystemServiceName(Class<?> type) {
        return base().getSystemServiceName(type);
    }

    @Override
    public AssetManager getAssets() {
        return base().getAssets();
    }

    @Override
    public Resources getResources() {
        return base().getResources();
    }

    @Override
    public void setTheme(int style) {
        base().setTheme(style);
    }

    @Override
    public Resources.Theme getTheme() {
        return base().getTheme();
    }

    @Override
    public File getDataDir() {
        return base().getDataDir();
    }

    @Override
    public File getFilesDir() {
        return base().getFilesDir();
    }

    @Override
    public File getNoBackupFilesDir() {
        return base().getNoBackupFilesDir();
    }

    @Override
    public File getCacheDir() {
        return base().getCacheDir();
    }

    @Override
    public File getCodeCacheDir() {
        return base().getCodeCacheDir();
    }

    @Override
    public File getDir(String name, int mode) {
        return base().getDir(name, mode);
    }

    @Override
    public File getExternalFilesDir(String type) {
        return base().getExternalFilesDir(type);
    }

    @Override
    public File[] getExternalFilesDirs(String type) {
        return base().getExternalFilesDirs(type);
    }

    @Override
    public File getExternalCacheDir() {
        return base().getExternalCacheDir();
    }

    @Override
    public File[] getExternalCacheDirs() {
        return base().getExternalCacheDirs();
    }

    @Override
    public File[] getExternalMediaDirs() {
        return base().getExternalMediaDirs();
    }

    @Override
    public File getObbDir() {
        return base().getObbDir();
    }

    @Override
    public File[] getObbDirs() {
        return base().getObbDirs();
    }

    @Override
    public File getFileStreamPath(String name) {
        return base().getFileStreamPath(name);
    }

    @Override
    public FileInputStream openFileInput(String name) throws FileNotFoundException {
        return base().openFileInput(name);
    }

    @Override
    public FileOutputStream openFileOutput(String name, int mode) throws FileNotFoundException {
        return base().openFileOutput(name, mode);
    }

    @Override
    public boolean deleteFile(String name) {
        return base().deleteFile(name);
    }

    @Override
    public String[] fileList() {
        return base().fileList();
    }

    @Override
    public File getDatabasePath(String name) {
        return base().getDatabasePath(name);
    }

    @Override
    public String[] databaseList() {
        return base().databaseList();
    }

    @Override
    public boolean deleteDatabase(String name) {
        return base().deleteDatabase(name);
    }

    @Override
    public File getSharedPreferencesPath(String name) {
        return base().getSharedPreferencesPath(name);
    }

    @Override
    public SharedPreferences getSharedPreferences(String name, int mode) {
        return base().getSharedPreferences(name, mode);
    }

    @Override
    public boolean deleteSharedPreferences(String name) {
        return base().deleteSharedPreferences(name);
    }

    @Override
    public boolean moveSharedPreferencesFrom(Context source, String name) {
        return base().moveSharedPreferencesFrom(source, name);
    }

    @Override
    public int checkPermission(String permission, int pid, int uid) {
        return base().checkPermission(permission, pid, uid);
    }

    @Override
    public int checkSelfPermission(String permission) {
        return base().checkSelfPermission(permission);
    }

    @Override
    public int checkCallingPermission(String permission) {
        return base().checkCallingPermission(permission);
    }

    @Override
    public int checkCallingOrSelfPermission(String permission) {
        return base().checkCallingOrSelfPermission(permission);
    }

    @Override
    public void enforcePermission(String permission, int pid, int uid, String message) {
        base().enforcePermission(permission, pid, uid, message);
    }

    @Override
    public void enforceCallingPermission(String permission, String message) {
        base().enforceCallingPermission(permission, message);
    }

    @Override
    public void enforceCallingOrSelfPermission(String permission, String message) {
        base().enforceCallingOrSelfPermission(permission, message);
    }

    @Override
    public Intent registerReceiver(BroadcastReceiver receiver, IntentFilter filter) {
        return base().registerReceiver(receiver, filter);
    }

    @Override
    public Intent registerReceiver(BroadcastReceiver receiver, IntentFilter filter, int flags) {
        return base().registerReceiver(receiver, filter, flags);
    }

    @Override
    public Intent registerReceiver(
            BroadcastReceiver receiver, IntentFilter filter, String permission, Handler handler) {
        return base().registerReceiver(receiver, filter, permission, handler);
    }

    @Override
    public Intent registerReceiver(
            BroadcastReceiver receiver, IntentFilter filter, String permission, Handler handler, int flags) {
        return base().registerReceiver(receiver, filter, permission, handler, flags);
    }

    @Override
    public void unregisterReceiver(BroadcastReceiver receiver) {
        base().unregisterReceiver(receiver);
    }

    @Override
    public void sendBroadcast(Intent intent) {
        base().sendBroadcast(intent);
    }

    @Override
    public void sendBroadcast(Intent intent, String permission) {
        base().sendBroadcast(intent, permission);
    }

    @Override
    public void sendOrderedBroadcast(Intent intent, String permission) {
        base().sendOrderedBroadcast(intent, permission);
    }

    @Override
    public void sendOrderedBroadcast(
            Intent intent, String permission, BroadcastReceiver last, Handler handler, int code, String data,
                    Bundle extras) {
        base().sendOrderedBroadcast(intent, permission, last, handler, code, data, extras);
    }

    @Override
    public ComponentName startService(Intent intent) {
        return base().startService(intent);
    }

    @Override
    public ComponentName startForegroundService(Intent intent) {
        return base().startForegroundService(intent);
    }

    @Override
    public boolean stopService(Intent intent) {
        return base().stopService(intent);
    }

    @Override
    public boolean bindService(Intent intent, ServiceConnection connection, int flags) {
        return base().bindService(intent, connection, flags);
    }

    @Override
    public boolean bindService(Intent intent, int flags, Executor executor, ServiceConnection connection) {
        return base().bindService(intent, flags, executor, connection);
    }

    @Override
    public void unbindService(ServiceConnection connection) {
        base().unbindService(connection);
    }
}
