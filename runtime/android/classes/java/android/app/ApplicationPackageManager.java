package android.app;

import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.FeatureInfo;
import android.content.pm.IPackageManager;
import android.content.pm.InstallSourceInfo;
import android.content.pm.InstrumentationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageInstaller;
import android.content.pm.PackageManager;
import android.content.pm.PermissionInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.pm.Signature;
import android.content.res.Resources;
import android.content.res.XmlResourceParser;
import android.os.Process;
import android.util.Property;
import dalvik.run.Apk;
import dalvik.run.Missing;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Component.Kind;
import dalvik.run.app.InstalledApp;
import dalvik.run.app.PackageService;
import dalvik.run.app.Permissions;
import dalvik.run.app.Profile;
import java.io.File;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

public class ApplicationPackageManager extends PackageManager {
    private static final PackageService SERVICE = PackageService.INSTANCE;

    private final Context mContext;
    private IPackageManager mPM;

    protected ApplicationPackageManager(Context context, IPackageManager service) {
        mContext = context;
        mPM = service;
    }

    private static <T> T found(T info, Object name) throws NameNotFoundException {
        if (info == null) {
            throw new NameNotFoundException(String.valueOf(name));
        }
        return info;
    }

    private static void requireOwn(String packageName) {
        if (!PackageService.isOwn(packageName)) {
            throw new IllegalArgumentException("Unknown package: " + packageName);
        }
    }

    private static ResolveInfo best(List<ResolveInfo> matches) {
        return matches.isEmpty() ? null : matches.get(0);
    }

    @Override
    public PackageInfo getPackageInfo(String name, int flags) throws NameNotFoundException {
        return found(mPM.getPackageInfo(name, flags, 0), name);
    }

    /** Checks of an app's own signature use this. No other file is parsed. */
    @Override
    public PackageInfo getPackageArchiveInfo(String path, int flags) {
        if (Apk.path().equals(path)) {
            return SERVICE.getPackageInfo(AppManifest.packageName(), flags, 0);
        }
        if (!new File(path).isFile()) {
            return null;
        }
        String lacking = "android.content.pm.PackageManager.getPackageArchiveInfo of another APK";
        Missing.note(lacking);
        throw new NoSuchMethodError(lacking);
    }

    @Override
    public PackageInstaller getPackageInstaller() {
        return new PackageInstaller();
    }

    @Override
    public ApplicationInfo getApplicationInfo(String name, int flags) throws NameNotFoundException {
        return found(mPM.getApplicationInfo(name, flags, 0), name);
    }

    @Override
    public ActivityInfo getActivityInfo(ComponentName name, int flags) throws NameNotFoundException {
        return found(mPM.getActivityInfo(name, flags, 0), name);
    }

    @Override
    public ActivityInfo getReceiverInfo(ComponentName name, int flags) throws NameNotFoundException {
        return found(mPM.getReceiverInfo(name, flags, 0), name);
    }

    @Override
    public ServiceInfo getServiceInfo(ComponentName name, int flags) throws NameNotFoundException {
        return found(mPM.getServiceInfo(name, flags, 0), name);
    }

    @Override
    public ProviderInfo getProviderInfo(ComponentName name, int flags) throws NameNotFoundException {
        return found(mPM.getProviderInfo(name, flags, 0), name);
    }

    @Override
    public InstrumentationInfo getInstrumentationInfo(ComponentName name, int flags) throws NameNotFoundException {
        return found(SERVICE.instrumentations(flags)
                .filter(info -> name.equals(new ComponentName(info.packageName, info.name))).findFirst().orElse(null),
                name);
    }

    @Override
    public PermissionInfo getPermissionInfo(String name, int flags) throws NameNotFoundException {
        return found(Permissions.find(name), name);
    }

    @Override
    public Property getProperty(String name, String packageName) throws NameNotFoundException {
        Object value = PackageService.isOwn(packageName) ? InstalledApp.get().properties.get(name) : null;
        return new Property(name, found(value, name), packageName, null);
    }

    @Override
    public Property getProperty(String name, ComponentName owner) throws NameNotFoundException {
        Object value = InstalledApp.get().components.stream().filter(component -> component.name().equals(owner))
                .findFirst().map(component -> component.properties().get(name)).orElse(null);
        return new Property(name, found(value, name), owner.getPackageName(), owner.getClassName());
    }

    @Override
    public List<PackageInfo> getInstalledPackages(int flags) {
        return SERVICE.packageNames().stream().map(name -> mPM.getPackageInfo(name, flags, 0))
                .collect(Collectors.toList());
    }

    @Override
    public List<ApplicationInfo> getInstalledApplications(int flags) {
        return SERVICE.packageNames().stream().map(name -> mPM.getApplicationInfo(name, flags, 0))
                .collect(Collectors.toList());
    }

    @Override
    public int getPackageUid(String name, int flags) throws NameNotFoundException {
        return getApplicationInfo(name, flags).uid;
    }

    @Override
    public String[] getPackagesForUid(int uid) {
        return mPM.getPackagesForUid(uid);
    }

    @Override
    public String getNameForUid(int uid) {
        String[] names = getPackagesForUid(uid);
        return names == null ? null : uid == Process.SYSTEM_UID ? "android.uid.system:" + uid : names[0];
    }

    @Override
    public String getInstallerPackageName(String name) {
        return mPM.getInstallerPackageName(name);
    }

    @Override
    public InstallSourceInfo getInstallSourceInfo(String name) throws NameNotFoundException {
        return new InstallSourceInfo(getInstallerPackageName(getApplicationInfo(name, 0).packageName));
    }

    @Override
    public int checkPermission(String permission, String packageName) {
        return mPM.checkPermission(permission, packageName, 0);
    }

    @Override
    public boolean canRequestPackageInstalls() {
        return Permissions.has("REQUEST_INSTALL_PACKAGES");
    }

    /** Only the app's certificates are known, and no other package is taken to share them. */
    @Override
    public int checkSignatures(String first, String second) {
        if (!SERVICE.packageNames().containsAll(Arrays.asList(first, second))) {
            return SIGNATURE_UNKNOWN_PACKAGE;
        }
        return first.equals(second) ? SIGNATURE_MATCH : SIGNATURE_NO_MATCH;
    }

    @Override
    public int checkSignatures(int firstUid, int secondUid) {
        String[] first = getPackagesForUid(firstUid);
        String[] second = getPackagesForUid(secondUid);
        return first == null || second == null ? SIGNATURE_UNKNOWN_PACKAGE : checkSignatures(first[0], second[0]);
    }

    @Override
    public boolean hasSigningCertificate(String packageName, byte[] certificate, int inputType) {
        Signature[] history = PackageService.isOwn(packageName)
                ? PackageService.signing().getSigningCertificateHistory() : null;
        return history != null && Arrays.stream(history).map(Signature::toByteArray)
                .anyMatch(own -> Arrays.equals(certificate, inputType == CERT_INPUT_SHA256 ? sha256(own) : own));
    }

    @Override
    public boolean hasSigningCertificate(int uid, byte[] certificate, int inputType) {
        return uid == Process.myUid() && hasSigningCertificate(mContext.getPackageName(), certificate, inputType);
    }

    private static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException removedByProgram) {
            throw new IllegalStateException(removedByProgram);
        }
    }

    @Override
    public boolean hasSystemFeature(String name) {
        return hasSystemFeature(name, 0);
    }

    @Override
    public boolean hasSystemFeature(String name, int version) {
        return mPM.hasSystemFeature(name, version);
    }

    @Override
    public FeatureInfo[] getSystemAvailableFeatures() {
        return Profile.section("feature.").keySet().stream().filter(this::hasSystemFeature).map(name -> {
            FeatureInfo info = new FeatureInfo();
            info.name = name;
            info.version = PackageService.featureVersion(name);
            return info;
        }).toArray(FeatureInfo[]::new);
    }

    @Override
    public boolean isInstantApp() {
        return false;
    }

    @Override
    public boolean isInstantApp(String packageName) {
        return false;
    }

    @Override
    public boolean isSafeMode() {
        return Profile.flag("persist.sys.safemode");
    }

    /** No user has exempted the app from losing its permissions when it lies unused. */
    @Override
    public boolean isAutoRevokeWhitelisted() {
        return false;
    }

    @Override
    public List<ResolveInfo> queryIntentActivities(Intent intent, int flags) {
        return SERVICE.query(Kind.ACTIVITY, intent, flags);
    }

    @Override
    public List<ResolveInfo> queryBroadcastReceivers(Intent intent, int flags) {
        return SERVICE.query(Kind.RECEIVER, intent, flags);
    }

    @Override
    public List<ResolveInfo> queryIntentServices(Intent intent, int flags) {
        return SERVICE.query(Kind.SERVICE, intent, flags);
    }

    @Override
    public List<ResolveInfo> queryIntentContentProviders(Intent intent, int flags) {
        return SERVICE.query(Kind.PROVIDER, intent, flags);
    }

    @Override
    public List<ProviderInfo> queryContentProviders(String processName, int uid, int flags) {
        return SERVICE.infos(Kind.PROVIDER, flags).map(ProviderInfo.class::cast)
                .filter(info -> processName == null || processName.equals(info.processName) && uid == Process.myUid())
                .sorted(Comparator.comparingInt(info -> -info.initOrder)).collect(Collectors.toList());
    }

    @Override
    public ResolveInfo resolveActivity(Intent intent, int flags) {
        return best(queryIntentActivities(intent, flags));
    }

    @Override
    public ResolveInfo resolveService(Intent intent, int flags) {
        return best(queryIntentServices(intent, flags));
    }

    @Override
    public ProviderInfo resolveContentProvider(String authority, int flags) {
        return mPM.resolveContentProvider(authority, flags, 0);
    }

    @Override
    public Intent getLaunchIntentForPackage(String packageName) {
        Intent info = frontDoor(packageName, "android.intent.category.INFO");
        return info != null ? info : frontDoor(packageName, "android.intent.category.LAUNCHER");
    }

    @Override
    public Intent getLeanbackLaunchIntentForPackage(String packageName) {
        return frontDoor(packageName, "android.intent.category.LEANBACK_LAUNCHER");
    }

    private Intent frontDoor(String packageName, String category) {
        Intent intent = new Intent("android.intent.action.MAIN").addCategory(category).setPackage(packageName);
        ResolveInfo match = resolveActivity(intent, 0);
        return match == null ? null
                : intent.setFlags(Intent.FLAG_ACTIVITY_NEW_TASK).setClassName(packageName, match.activityInfo.name);
    }

    @Override
    public int getComponentEnabledSetting(ComponentName name) {
        requireOwn(name.getPackageName());
        return SERVICE.enabledSetting(name);
    }

    @Override
    public void setComponentEnabledSetting(ComponentName name, int setting, int flags) {
        requireOwn(name.getPackageName());
        if (InstalledApp.get().components.stream().noneMatch(component -> component.name().equals(name))) {
            throw new IllegalArgumentException(
                    "Component class " + name.getClassName() + " does not exist in " + name.getPackageName());
        }
        SERVICE.setEnabledSetting(name, setting);
    }

    @Override
    public int getApplicationEnabledSetting(String packageName) {
        if (!SERVICE.packageNames().contains(packageName)) {
            throw new IllegalArgumentException("Unknown package: " + packageName);
        }
        return COMPONENT_ENABLED_STATE_DEFAULT;
    }

    @Override
    public CharSequence getApplicationLabel(ApplicationInfo info) {
        return info.loadLabel(this);
    }

    @Override
    public Resources getResourcesForApplication(String packageName) throws NameNotFoundException {
        return found(resourcesOf(packageName), packageName);
    }

    @Override
    public Resources getResourcesForApplication(ApplicationInfo info) throws NameNotFoundException {
        return getResourcesForApplication(info.packageName);
    }

    @Override
    public Resources getResourcesForActivity(ComponentName name) throws NameNotFoundException {
        return getResourcesForApplication(getActivityInfo(name, 0).packageName);
    }

    private Resources resourcesOf(String packageName) {
        return PackageService.isOwn(packageName) ? mContext.getResources()
                : "android".equals(packageName) ? Resources.getSystem() : null;
    }

    @Override
    public CharSequence getText(String packageName, int id, ApplicationInfo info) {
        Resources resources = resourcesOf(packageName);
        return resources == null ? null : resources.getText(id, null);
    }

    @Override
    public XmlResourceParser getXml(String packageName, int id, ApplicationInfo info) {
        Resources resources = resourcesOf(packageName);
        try {
            return resources == null ? null : resources.getXml(id);
        } catch (Resources.NotFoundException absent) {
            return null;
        }
    }
}
