package android.content.pm;

import android.content.ComponentName;
import android.content.Intent;
import android.content.res.Resources;
import android.content.res.XmlResourceParser;
import android.util.AndroidException;
import java.util.List;

/** What is installed. Icons are not here, since nothing is drawn. */
public abstract class PackageManager {
    public static final int GET_ACTIVITIES = 1, GET_RECEIVERS = 2, GET_SERVICES = 4, GET_PROVIDERS = 8;
    public static final int GET_INSTRUMENTATION = 0x10, GET_SIGNATURES = 0x40, GET_RESOLVED_FILTER = 0x40,
            GET_META_DATA = 0x80;
    public static final int GET_PERMISSIONS = 0x1000, GET_CONFIGURATIONS = 0x4000, GET_SIGNING_CERTIFICATES = 0x8000000;
    public static final int MATCH_DISABLED_COMPONENTS = 0x200, MATCH_DEFAULT_ONLY = 0x10000;
    public static final int PERMISSION_GRANTED = 0, PERMISSION_DENIED = -1;
    public static final int SIGNATURE_MATCH = 0, SIGNATURE_NO_MATCH = -3, SIGNATURE_UNKNOWN_PACKAGE = -4;
    public static final int COMPONENT_ENABLED_STATE_DEFAULT = 0, COMPONENT_ENABLED_STATE_ENABLED = 1;
    public static final int COMPONENT_ENABLED_STATE_DISABLED = 2;
    public static final int CERT_INPUT_SHA256 = 1;

    public static class NameNotFoundException extends AndroidException {
        public NameNotFoundException() {}

        public NameNotFoundException(String name) {
            super(name);
        }
    }

    public static class Flags {
        final long value;

        Flags(long value) {
            this.value = value;
        }

        public long getValue() {
            return value;
        }
    }

    public static final class PackageInfoFlags extends Flags {
        private PackageInfoFlags(long value) {
            super(value);
        }

        public static PackageInfoFlags of(long value) {
            return new PackageInfoFlags(value);
        }
    }

    public static final class ApplicationInfoFlags extends Flags {
        private ApplicationInfoFlags(long value) {
            super(value);
        }

        public static ApplicationInfoFlags of(long value) {
            return new ApplicationInfoFlags(value);
        }
    }

    public static final class ComponentInfoFlags extends Flags {
        private ComponentInfoFlags(long value) {
            super(value);
        }

        public static ComponentInfoFlags of(long value) {
            return new ComponentInfoFlags(value);
        }
    }

    public static final class ResolveInfoFlags extends Flags {
        private ResolveInfoFlags(long value) {
            super(value);
        }

        public static ResolveInfoFlags of(long value) {
            return new ResolveInfoFlags(value);
        }
    }

    /** A {@code <property>} of the manifest. */
    public static final class Property {
        private final String name;
        private final Object value;
        private final String packageName;
        private final String className;

        /** Not in Android's API. */
        public Property(String name, Object value, String packageName, String className) {
            this.name = name;
            this.value = value;
            this.packageName = packageName;
            this.className = className;
        }

        public String getName() {
            return name;
        }

        public String getPackageName() {
            return packageName;
        }

        public String getClassName() {
            return className;
        }

        public boolean isBoolean() {
            return value instanceof Boolean;
        }

        public boolean getBoolean() {
            return value instanceof Boolean own ? own : false;
        }

        public boolean isInteger() {
            return value instanceof Integer;
        }

        public int getInteger() {
            return value instanceof Integer own ? own : 0;
        }

        public boolean isFloat() {
            return value instanceof Float;
        }

        public float getFloat() {
            return value instanceof Float own ? own : 0;
        }

        public boolean isString() {
            return value instanceof String;
        }

        public String getString() {
            return value instanceof String own ? own : null;
        }
    }

    public abstract PackageInfo getPackageInfo(String name, int flags) throws NameNotFoundException;

    public abstract PackageInfo getPackageArchiveInfo(String path, int flags);

    public abstract PackageInstaller getPackageInstaller();

    public abstract ApplicationInfo getApplicationInfo(String name, int flags) throws NameNotFoundException;

    public abstract ActivityInfo getActivityInfo(ComponentName name, int flags) throws NameNotFoundException;

    public abstract ActivityInfo getReceiverInfo(ComponentName name, int flags) throws NameNotFoundException;

    public abstract ServiceInfo getServiceInfo(ComponentName name, int flags) throws NameNotFoundException;

    public abstract ProviderInfo getProviderInfo(ComponentName name, int flags) throws NameNotFoundException;

    public abstract InstrumentationInfo getInstrumentationInfo(ComponentName name, int flags)
            throws NameNotFoundException;

    public abstract PermissionInfo getPermissionInfo(String name, int flags) throws NameNotFoundException;

    public abstract Property getProperty(String name, String packageName) throws NameNotFoundException;

    public abstract Property getProperty(String name, ComponentName owner) throws NameNotFoundException;

    public abstract List<PackageInfo> getInstalledPackages(int flags);

    public abstract List<ApplicationInfo> getInstalledApplications(int flags);

    public abstract int getPackageUid(String name, int flags) throws NameNotFoundException;

    public abstract String[] getPackagesForUid(int uid);

    public abstract String getNameForUid(int uid);

    public abstract String getInstallerPackageName(String name);

    public abstract InstallSourceInfo getInstallSourceInfo(String name) throws NameNotFoundException;

    public abstract int checkPermission(String permission, String packageName);

    public abstract boolean canRequestPackageInstalls();

    public abstract int checkSignatures(String first, String second);

    public abstract int checkSignatures(int firstUid, int secondUid);

    public abstract boolean hasSigningCertificate(String packageName, byte[] certificate, int inputType);

    public abstract boolean hasSigningCertificate(int uid, byte[] certificate, int inputType);

    public abstract boolean hasSystemFeature(String name);

    public abstract boolean hasSystemFeature(String name, int version);

    public abstract FeatureInfo[] getSystemAvailableFeatures();

    public abstract boolean isInstantApp();

    public abstract boolean isInstantApp(String packageName);

    public abstract boolean isSafeMode();

    public abstract boolean isAutoRevokeWhitelisted();

    public abstract List<ResolveInfo> queryIntentActivities(Intent intent, int flags);

    public abstract List<ResolveInfo> queryBroadcastReceivers(Intent intent, int flags);

    public abstract List<ResolveInfo> queryIntentServices(Intent intent, int flags);

    public abstract List<ResolveInfo> queryIntentContentProviders(Intent intent, int flags);

    public abstract List<ProviderInfo> queryContentProviders(String processName, int uid, int flags);

    public abstract ResolveInfo resolveActivity(Intent intent, int flags);

    public abstract ResolveInfo resolveService(Intent intent, int flags);

    public abstract ProviderInfo resolveContentProvider(String authority, int flags);

    public abstract Intent getLaunchIntentForPackage(String packageName);

    public abstract Intent getLeanbackLaunchIntentForPackage(String packageName);

    public abstract int getComponentEnabledSetting(ComponentName name);

    public abstract void setComponentEnabledSetting(ComponentName name, int setting, int flags);

    public abstract int getApplicationEnabledSetting(String packageName);

    public abstract CharSequence getApplicationLabel(ApplicationInfo info);

    public abstract Resources getResourcesForApplication(String packageName) throws NameNotFoundException;

    public abstract Resources getResourcesForApplication(ApplicationInfo info) throws NameNotFoundException;

    public abstract Resources getResourcesForActivity(ComponentName name) throws NameNotFoundException;

    public abstract CharSequence getText(String packageName, int id, ApplicationInfo info);

    public abstract XmlResourceParser getXml(String packageName, int id, ApplicationInfo info);

    public PackageInfo getPackageInfo(String name, PackageInfoFlags flags) throws NameNotFoundException {
        return getPackageInfo(name, (int) flags.value);
    }

    public PackageInfo getPackageArchiveInfo(String path, PackageInfoFlags flags) {
        return getPackageArchiveInfo(path, (int) flags.value);
    }

    public ApplicationInfo getApplicationInfo(String name, ApplicationInfoFlags flags) throws NameNotFoundException {
        return getApplicationInfo(name, (int) flags.value);
    }

    public ActivityInfo getActivityInfo(ComponentName name, ComponentInfoFlags flags) throws NameNotFoundException {
        return getActivityInfo(name, (int) flags.value);
    }

    public ActivityInfo getReceiverInfo(ComponentName name, ComponentInfoFlags flags) throws NameNotFoundException {
        return getReceiverInfo(name, (int) flags.value);
    }

    public ServiceInfo getServiceInfo(ComponentName name, ComponentInfoFlags flags) throws NameNotFoundException {
        return getServiceInfo(name, (int) flags.value);
    }

    public ProviderInfo getProviderInfo(ComponentName name, ComponentInfoFlags flags) throws NameNotFoundException {
        return getProviderInfo(name, (int) flags.value);
    }

    public List<PackageInfo> getInstalledPackages(PackageInfoFlags flags) {
        return getInstalledPackages((int) flags.value);
    }

    public List<ApplicationInfo> getInstalledApplications(ApplicationInfoFlags flags) {
        return getInstalledApplications((int) flags.value);
    }

    public int getPackageUid(String name, PackageInfoFlags flags) throws NameNotFoundException {
        return getPackageUid(name, (int) flags.value);
    }

    public List<ResolveInfo> queryIntentActivities(Intent intent, ResolveInfoFlags flags) {
        return queryIntentActivities(intent, (int) flags.value);
    }

    public List<ResolveInfo> queryBroadcastReceivers(Intent intent, ResolveInfoFlags flags) {
        return queryBroadcastReceivers(intent, (int) flags.value);
    }

    public List<ResolveInfo> queryIntentServices(Intent intent, ResolveInfoFlags flags) {
        return queryIntentServices(intent, (int) flags.value);
    }

    public List<ResolveInfo> queryIntentContentProviders(Intent intent, ResolveInfoFlags flags) {
        return queryIntentContentProviders(intent, (int) flags.value);
    }

    public List<ProviderInfo> queryContentProviders(String processName, int uid, ComponentInfoFlags flags) {
        return queryContentProviders(processName, uid, (int) flags.value);
    }

    public ResolveInfo resolveActivity(Intent intent, ResolveInfoFlags flags) {
        return resolveActivity(intent, (int) flags.value);
    }

    public ResolveInfo resolveService(Intent intent, ResolveInfoFlags flags) {
        return resolveService(intent, (int) flags.value);
    }

    public ProviderInfo resolveContentProvider(String authority, ComponentInfoFlags flags) {
        return resolveContentProvider(authority, (int) flags.value);
    }
}
