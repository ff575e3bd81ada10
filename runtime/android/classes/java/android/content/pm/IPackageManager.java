package android.content.pm;

import android.content.ComponentName;
import dalvik.run.app.PackageService;

/**
 * The way to the system's package service. Apps put a proxy in its place, to lie to their own checks. Null is not
 * found.
 */
public interface IPackageManager {
    final class Stub {
        /** Not in Android's API. */
        public static final IPackageManager CONNECTION = new Proxy();

        /** Apps check for this name, to learn if the service has been replaced. */
        private static final class Proxy extends PackageService {}

        private Stub() {}
    }

    PackageInfo getPackageInfo(String packageName, long flags, int user);

    ApplicationInfo getApplicationInfo(String packageName, long flags, int user);

    ActivityInfo getActivityInfo(ComponentName name, long flags, int user);

    ActivityInfo getReceiverInfo(ComponentName name, long flags, int user);

    ServiceInfo getServiceInfo(ComponentName name, long flags, int user);

    ProviderInfo getProviderInfo(ComponentName name, long flags, int user);

    ProviderInfo resolveContentProvider(String authority, long flags, int user);

    int checkPermission(String permission, String packageName, int user);

    String[] getPackagesForUid(int uid);

    String getInstallerPackageName(String packageName);

    boolean hasSystemFeature(String name, int version);
}
