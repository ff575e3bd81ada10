package android.app;

import android.content.AttributionSource;
import android.content.BroadcastReceiver;
import android.content.ComponentName;
import android.content.ContentResolver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.ServiceConnection;
import android.content.SharedPreferences;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.res.AssetManager;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.os.Process;
import android.view.Display;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Broadcasts;
import dalvik.run.app.Folders;
import dalvik.run.app.Permissions;
import dalvik.run.app.SystemServices;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;

/** The context that every wrapper leads to. */
class ContextImpl extends Context {
    private static final int WORLD_ACCESS = 3;

    /** {@code Theme.DeviceDefault.Light.DarkActionBar} */
    private static final int DEFAULT_THEME = 0x0103013f;

    final ActivityThread mMainThread;
    final LoadedApk mPackageInfo;
    private Context mOuterContext = this;
    private Resources mResources;
    private Resources.Theme mTheme;
    private int mThemeResource;
    private PackageManager mPackageManager;
    private ContentResolver mContentResolver;
    private String mAttributionTag;
    private int mFlags;
    private boolean isDeviceProtected;

    private ContextImpl(ActivityThread thread, LoadedApk apk) {
        mMainThread = thread;
        mPackageInfo = apk;
    }

    static ContextImpl createAppContext(ActivityThread thread, LoadedApk apk) {
        return new ContextImpl(thread, apk);
    }

    final void setOuterContext(Context outer) {
        mOuterContext = outer;
    }

    final Context getOuterContext() {
        return mOuterContext;
    }

    private ContextImpl copy() {
        ContextImpl copy = new ContextImpl(mMainThread, mPackageInfo);
        copy.mResources = mResources;
        copy.mAttributionTag = mAttributionTag;
        copy.mFlags = mFlags;
        copy.isDeviceProtected = isDeviceProtected;
        return copy;
    }

    @Override
    public Context createPackageContext(String packageName, int flags) throws PackageManager.NameNotFoundException {
        if (!getPackageName().equals(packageName)) {
            throw new PackageManager.NameNotFoundException("Application package " + packageName + " not found");
        }
        ContextImpl copy = copy();
        copy.mFlags = flags;
        return copy;
    }

    @Override
    public Context createConfigurationContext(Configuration overrides) {
        if (overrides == null) {
            throw new IllegalArgumentException("overrideConfiguration must not be null");
        }
        ContextImpl copy = copy();
        copy.mResources = new Resources(getAssets(), null, getResources().getConfiguration());
        copy.mResources.updateConfiguration(overrides, null);
        return copy;
    }

    @Override
    public Context createDeviceProtectedStorageContext() {
        ContextImpl copy = copy();
        copy.isDeviceProtected = true;
        return copy;
    }

    @Override
    public Context createAttributionContext(String tag) {
        ContextImpl copy = copy();
        copy.mAttributionTag = tag;
        return copy;
    }

    @Override
    public String getAttributionTag() {
        return mAttributionTag;
    }

    @Override
    public AttributionSource getAttributionSource() {
        return new AttributionSource(Process.myUid(), getPackageName(), mAttributionTag);
    }

    @Override
    public Display getDisplay() {
        throw new UnsupportedOperationException("Tried to obtain display from a Context not associated with one.");
    }

    @Override
    public boolean isDeviceProtectedStorage() {
        return isDeviceProtected;
    }

    @Override
    public boolean isRestricted() {
        return (mFlags & CONTEXT_RESTRICTED) != 0;
    }

    @Override
    public boolean isUiContext() {
        return false;
    }

    @Override
    public Context getApplicationContext() {
        mMainThread.start();
        return mPackageInfo.getApplication();
    }

    @Override
    public String getPackageName() {
        return mPackageInfo.getPackageName();
    }

    @Override
    public String getOpPackageName() {
        return getPackageName();
    }

    @Override
    public String getPackageCodePath() {
        return mPackageInfo.getAppDir();
    }

    @Override
    public String getPackageResourcePath() {
        return mPackageInfo.getResDir();
    }

    @Override
    public ApplicationInfo getApplicationInfo() {
        return mPackageInfo.getApplicationInfo();
    }

    @Override
    public ClassLoader getClassLoader() {
        return mPackageInfo.getClassLoader();
    }

    @Override
    public Looper getMainLooper() {
        return Looper.getMainLooper();
    }

    @Override
    public Executor getMainExecutor() {
        return new Handler(getMainLooper())::post;
    }

    @Override
    public PackageManager getPackageManager() {
        if (mPackageManager == null) {
            mPackageManager = new ApplicationPackageManager(this, ActivityThread.getPackageManager());
        }
        return mPackageManager;
    }

    @Override
    public ContentResolver getContentResolver() {
        if (mContentResolver == null) {
            mContentResolver = new ApplicationContentResolver(this);
        }
        return mContentResolver;
    }

    private static final class ApplicationContentResolver extends ContentResolver {
        ApplicationContentResolver(Context context) {
            super(context);
        }
    }

    @Override
    public Object getSystemService(String name) {
        return SystemServices.get(name, this);
    }

    @Override
    public String getSystemServiceName(Class<?> type) {
        return SystemServices.nameOf(type);
    }

    @Override
    public AssetManager getAssets() {
        return getResources().getAssets();
    }

    @Override
    public Resources getResources() {
        return mResources != null ? mResources : mPackageInfo.getResources();
    }

    @Override
    public void setTheme(int style) {
        mThemeResource = style;
        getTheme().applyStyle(style, true);
    }

    @Override
    public Resources.Theme getTheme() {
        if (mTheme == null) {
            mTheme = getResources().newTheme();
            mTheme.applyStyle(mThemeResource != 0 ? mThemeResource : DEFAULT_THEME, true);
        }
        return mTheme;
    }

    @Override
    public File getDataDir() {
        return Folders.made(Folders.data(isDeviceProtected));
    }

    private File privateFolder(String name) {
        return Folders.made(Folders.child(Folders.data(isDeviceProtected), name));
    }

    @Override
    public File getFilesDir() {
        return privateFolder("files");
    }

    @Override
    public File getNoBackupFilesDir() {
        return privateFolder("no_backup");
    }

    @Override
    public File getCacheDir() {
        return privateFolder("cache");
    }

    @Override
    public File getCodeCacheDir() {
        return privateFolder("code_cache");
    }

    @Override
    public File getDir(String name, int mode) {
        requirePrivate(mode);
        return privateFolder("app_" + name);
    }

    private static void requirePrivate(int mode) {
        if ((mode & WORLD_ACCESS) != 0 && AppManifest.targetSdk() >= 24) {
            throw new SecurityException(
                    ((mode & 1) != 0 ? "MODE_WORLD_READABLE" : "MODE_WORLD_WRITEABLE") + " no longer supported");
        }
    }

    @Override
    public File getExternalFilesDir(String type) {
        return Folders.made(new File(Folders.external("data"), type == null ? "files" : "files/" + type));
    }

    @Override
    public File[] getExternalFilesDirs(String type) {
        return new File[] {getExternalFilesDir(type)};
    }

    @Override
    public File getExternalCacheDir() {
        return Folders.made(new File(Folders.external("data"), "cache"));
    }

    @Override
    public File[] getExternalCacheDirs() {
        return new File[] {getExternalCacheDir()};
    }

    @Override
    public File[] getExternalMediaDirs() {
        return new File[] {Folders.made(Folders.external("media"))};
    }

    @Override
    public File getObbDir() {
        return Folders.made(Folders.external("obb"));
    }

    @Override
    public File[] getObbDirs() {
        return new File[] {getObbDir()};
    }

    @Override
    public File getFileStreamPath(String name) {
        return Folders.child(getFilesDir(), name);
    }

    @Override
    public FileInputStream openFileInput(String name) throws FileNotFoundException {
        return new FileInputStream(getFileStreamPath(name));
    }

    @Override
    public FileOutputStream openFileOutput(String name, int mode) throws FileNotFoundException {
        requirePrivate(mode);
        return new FileOutputStream(getFileStreamPath(name), (mode & MODE_APPEND) != 0);
    }

    @Override
    public boolean deleteFile(String name) {
        return getFileStreamPath(name).delete();
    }

    @Override
    public String[] fileList() {
        return Objects.requireNonNullElse(getFilesDir().list(), new String[0]);
    }

    @Override
    public File getDatabasePath(String name) {
        return name.startsWith("/") ? new File(name) : Folders.child(privateFolder("databases"), name);
    }

    @Override
    public String[] databaseList() {
        return Objects.requireNonNullElse(privateFolder("databases").list(), new String[0]);
    }

    @Override
    public boolean deleteDatabase(String name) {
        boolean deleted = false;
        for (String suffix : List.of("", "-journal", "-shm", "-wal")) {
            deleted |= new File(getDatabasePath(name) + suffix).delete();
        }
        return deleted;
    }

    @Override
    public File getSharedPreferencesPath(String name) {
        return Folders.child(new File(Folders.data(isDeviceProtected), "shared_prefs"), name + ".xml");
    }

    @Override
    public SharedPreferences getSharedPreferences(String name, int mode) {
        requirePrivate(mode);
        return SharedPreferencesImpl.of(getSharedPreferencesPath(name));
    }

    @Override
    public boolean deleteSharedPreferences(String name) {
        return SharedPreferencesImpl.delete(getSharedPreferencesPath(name));
    }

    @Override
    public boolean moveSharedPreferencesFrom(Context source, String name) {
        return SharedPreferencesImpl.move(source.getSharedPreferencesPath(name), getSharedPreferencesPath(name));
    }

    @Override
    public int checkPermission(String permission, int pid, int uid) {
        if (permission == null) {
            throw new IllegalArgumentException("permission is null");
        }
        boolean isGranted = uid == 0 || uid == Process.SYSTEM_UID
                || uid == Process.myUid() && Permissions.isGranted(permission);
        return isGranted ? PackageManager.PERMISSION_GRANTED : PackageManager.PERMISSION_DENIED;
    }

    @Override
    public int checkSelfPermission(String permission) {
        return checkPermission(permission, Process.myPid(), Process.myUid());
    }

    /** Android denies this unless another process is calling, and none ever is. */
    @Override
    public int checkCallingPermission(String permission) {
        return checkPermission(permission, -1, -1);
    }

    @Override
    public int checkCallingOrSelfPermission(String permission) {
        return checkSelfPermission(permission);
    }

    @Override
    public void enforcePermission(String permission, int pid, int uid, String message) {
        enforce(checkPermission(permission, pid, uid), message, "uid " + uid + " does not have " + permission);
    }

    @Override
    public void enforceCallingPermission(String permission, String message) {
        enforce(checkCallingPermission(permission), message, "uid " + Process.myUid() + " does not have " + permission);
    }

    @Override
    public void enforceCallingOrSelfPermission(String permission, String message) {
        enforce(checkSelfPermission(permission), message,
                "Neither user " + Process.myUid() + " nor current process has " + permission);
    }

    private static void enforce(int verdict, String message, String reason) {
        if (verdict != PackageManager.PERMISSION_GRANTED) {
            throw new SecurityException((message == null ? "" : message + ": ") + reason + ".");
        }
    }

    @Override
    public Intent registerReceiver(BroadcastReceiver receiver, IntentFilter filter) {
        return registerReceiver(receiver, filter, null, null, 0);
    }

    @Override
    public Intent registerReceiver(BroadcastReceiver receiver, IntentFilter filter, int flags) {
        return registerReceiver(receiver, filter, null, null, flags);
    }

    @Override
    public Intent registerReceiver(
            BroadcastReceiver receiver, IntentFilter filter, String permission, Handler handler) {
        return registerReceiver(receiver, filter, permission, handler, 0);
    }

    @Override
    public Intent registerReceiver(
            BroadcastReceiver receiver, IntentFilter filter, String permission, Handler handler, int flags) {
        return Broadcasts.register(mOuterContext, receiver, filter, permission, handler);
    }

    @Override
    public void unregisterReceiver(BroadcastReceiver receiver) {
        Broadcasts.unregister(receiver);
    }

    @Override
    public void sendBroadcast(Intent intent) {
        sendBroadcast(intent, null);
    }

    @Override
    public void sendBroadcast(Intent intent, String permission) {
        Broadcasts.send(intent, permission);
    }

    @Override
    public void sendOrderedBroadcast(Intent intent, String permission) {
        sendOrderedBroadcast(intent, permission, null, null, Broadcasts.RESULT_OK, null, null);
    }

    @Override
    public void sendOrderedBroadcast(
            Intent intent, String permission, BroadcastReceiver last, Handler handler, int code, String data,
                    Bundle extras) {
        Broadcasts.sendOrdered(intent, permission, Broadcasts.target(mOuterContext, last, handler), code, data, extras);
    }

    @Override
    public ComponentName startService(Intent intent) {
        return RunningService.start(intent);
    }

    @Override
    public ComponentName startForegroundService(Intent intent) {
        return RunningService.start(intent);
    }

    @Override
    public boolean stopService(Intent intent) {
        return RunningService.stop(intent);
    }

    @Override
    public boolean bindService(Intent intent, ServiceConnection connection, int flags) {
        return bindService(intent, flags, Runnable::run, connection);
    }

    @Override
    public boolean bindService(Intent intent, int flags, Executor executor, ServiceConnection connection) {
        return RunningService.bind(intent, connection, (flags & BIND_AUTO_CREATE) != 0, executor);
    }

    @Override
    public void unbindService(ServiceConnection connection) {
        RunningService.unbind(connection);
    }
}
