package dalvik.run.app;

import static android.content.pm.PackageManager.*;

import android.app.ActivityThread;
import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.FeatureInfo;
import android.content.pm.IPackageManager;
import android.content.pm.InstrumentationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageItemInfo;
import android.content.pm.PermissionInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.pm.Signature;
import android.content.pm.SigningInfo;
import android.os.Bundle;
import android.os.Process;
import dalvik.run.Apk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** What the system knows of installed packages: the app, and those that the device profile lists. */
public class PackageService implements IPackageManager {
    public static final PackageService INSTANCE = new PackageService();

    private static final int FIRST_LISTED_UID = 10100;

    private static final Map<ComponentName, Integer> ENABLED_SETTINGS = new ConcurrentHashMap<>();

    protected PackageService() {}

    public static boolean isOwn(String packageName) {
        return AppManifest.packageName().equals(packageName);
    }

    public List<String> packageNames() {
        Set<String> names = new TreeSet<>(Profile.section("package.").keySet());
        names.add(AppManifest.packageName());
        return new ArrayList<>(names);
    }

    @Override
    public ApplicationInfo getApplicationInfo(String name, long flags, int user) {
        if (isOwn(name)) {
            return finish(new ApplicationInfo(InstalledApp.get().application), flags);
        }
        if (Profile.text("package." + name).isEmpty()) {
            return null;
        }
        ApplicationInfo info = new ApplicationInfo();
        info.packageName = info.processName = name;
        info.flags = ApplicationInfo.FLAG_SYSTEM | ApplicationInfo.FLAG_INSTALLED;
        info.uid = name.equals("android") ? Process.SYSTEM_UID : FIRST_LISTED_UID + packageNames().indexOf(name);
        return info;
    }

    @Override
    public PackageInfo getPackageInfo(String name, long flags, int user) {
        ApplicationInfo application = getApplicationInfo(name, flags, user);
        if (application == null) {
            return null;
        }
        PackageInfo info = isOwn(name) ? ownPackage(flags) : listedPackage(name);
        info.applicationInfo = application;
        return info;
    }

    private static PackageInfo listedPackage(String name) {
        List<String> version = Profile.list("package." + name);
        if (version.size() != 2 || !version.get(0).matches("[0-9]{1,18}")) {
            throw Profile.invalid("package." + name, "a version's code, a comma and its name");
        }
        PackageInfo info = new PackageInfo();
        info.packageName = name;
        info.setLongVersionCode(Long.parseLong(version.get(0)));
        info.versionName = version.get(1);
        return info;
    }

    private PackageInfo ownPackage(long flags) {
        InstalledApp app = InstalledApp.get();
        PackageInfo info = new PackageInfo();
        Structs.copy(PackageInfo.class, app.summary, info);
        info.activities = ifAsked(flags, GET_ACTIVITIES, infos(Component.Kind.ACTIVITY, flags), ActivityInfo[]::new);
        info.receivers = ifAsked(flags, GET_RECEIVERS, infos(Component.Kind.RECEIVER, flags), ActivityInfo[]::new);
        info.services = ifAsked(flags, GET_SERVICES, infos(Component.Kind.SERVICE, flags), ServiceInfo[]::new);
        info.providers = ifAsked(flags, GET_PROVIDERS, infos(Component.Kind.PROVIDER, flags), ProviderInfo[]::new);
        info.instrumentation = ifAsked(flags, GET_INSTRUMENTATION, instrumentations(flags), InstrumentationInfo[]::new);
        info.reqFeatures = ifAsked(
                flags, GET_CONFIGURATIONS, app.requestedFeatures.stream().map(FeatureInfo::new), FeatureInfo[]::new);
        info.permissions = ifAsked(flags, GET_PERMISSIONS, app.declaredPermissions.stream().map(PermissionInfo::new),
                PermissionInfo[]::new);
        info.requestedPermissions = ifAsked(flags, GET_PERMISSIONS, app.requestedPermissions.stream(), String[]::new);
        if (info.requestedPermissions != null) {
            info.requestedPermissionsFlags = Arrays.stream(info.requestedPermissions)
                    .mapToInt(name -> PackageInfo.REQUESTED_PERMISSION_REQUIRED
                            | (Permissions.isGranted(name) ? PackageInfo.REQUESTED_PERMISSION_GRANTED : 0))
                    .toArray();
        }
        if ((flags & GET_SIGNATURES) != 0) {
            // An app that has changed its key is still told of its first.
            SigningInfo signing = signing();
            info.signatures = signing.hasPastSigningCertificates()
                    ? new Signature[] {signing.getSigningCertificateHistory()[0]}
                    : signing.getApkContentsSigners();
        }
        info.signingInfo = (flags & GET_SIGNING_CERTIFICATES) != 0 ? signing() : null;
        return info;
    }

    public static SigningInfo signing() {
        Function<byte[][], Signature[]> wrap = all -> Arrays.stream(all).map(Signature::new).toArray(Signature[]::new);
        return new SigningInfo(wrap.apply(Apk.signers()), wrap.apply(Apk.lineage()));
    }

    /** Android gives null for an empty list too. */
    private static <T> T[] ifAsked(long flags, int flag, Stream<?> items, IntFunction<T[]> newArray) {
        T[] all = (flags & flag) == 0 ? null : items.toArray(newArray);
        return all == null || all.length == 0 ? null : all;
    }

    public Stream<InstrumentationInfo> instrumentations(long flags) {
        return InstalledApp.get().instrumentations.stream().map(info -> finish(new InstrumentationInfo(info), flags));
    }

    public Stream<ComponentInfo> infos(Component.Kind kind, long flags) {
        return InstalledApp.get().all(kind).stream().map(component -> infoOf(component, flags))
                .filter(Objects::nonNull);
    }

    /** A copy, or null if it is disabled and the flags do not ask for those. */
    public ComponentInfo infoOf(Component component, long flags) {
        if (component == null || !isEnabled(component) && (flags & MATCH_DISABLED_COMPONENTS) == 0) {
            return null;
        }
        ComponentInfo copy = switch (component.kind()) {
            case ACTIVITY, RECEIVER -> new ActivityInfo((ActivityInfo) component.info());
            case SERVICE -> new ServiceInfo((ServiceInfo) component.info());
            case PROVIDER -> new ProviderInfo((ProviderInfo) component.info());
        };
        copy.applicationInfo = getApplicationInfo(copy.packageName, flags, 0);
        return finish(copy, flags);
    }

    private static <T extends PackageItemInfo> T finish(T copy, long flags) {
        copy.metaData = (flags & GET_META_DATA) == 0 || copy.metaData == null ? null : new Bundle(copy.metaData);
        return copy;
    }

    private boolean isEnabled(Component component) {
        int setting = enabledSetting(component.name());
        return setting == COMPONENT_ENABLED_STATE_DEFAULT
                ? component.info().enabled : setting == COMPONENT_ENABLED_STATE_ENABLED;
    }

    public int enabledSetting(ComponentName name) {
        return ENABLED_SETTINGS.getOrDefault(name, COMPONENT_ENABLED_STATE_DEFAULT);
    }

    public void setEnabledSetting(ComponentName name, int setting) {
        ENABLED_SETTINGS.put(name, setting);
    }

    @Override
    public ActivityInfo getActivityInfo(ComponentName name, long flags, int user) {
        return (ActivityInfo) infoOf(InstalledApp.get().find(Component.Kind.ACTIVITY, name), flags);
    }

    @Override
    public ActivityInfo getReceiverInfo(ComponentName name, long flags, int user) {
        return (ActivityInfo) infoOf(InstalledApp.get().find(Component.Kind.RECEIVER, name), flags);
    }

    @Override
    public ServiceInfo getServiceInfo(ComponentName name, long flags, int user) {
        return (ServiceInfo) infoOf(InstalledApp.get().find(Component.Kind.SERVICE, name), flags);
    }

    @Override
    public ProviderInfo getProviderInfo(ComponentName name, long flags, int user) {
        return (ProviderInfo) infoOf(InstalledApp.get().find(Component.Kind.PROVIDER, name), flags);
    }

    @Override
    public ProviderInfo resolveContentProvider(String authority, long flags, int user) {
        return infos(Component.Kind.PROVIDER, flags).map(ProviderInfo.class::cast)
                .filter(info -> Arrays.asList(info.authority.split(";")).contains(authority)).findFirst().orElse(null);
    }

    @Override
    public int checkPermission(String permission, String packageName, int user) {
        return isOwn(packageName) && Permissions.isGranted(permission) ? PERMISSION_GRANTED : PERMISSION_DENIED;
    }

    @Override
    public String[] getPackagesForUid(int uid) {
        String[] names = packageNames().stream().filter(name -> getApplicationInfo(name, 0, 0).uid == uid)
                .toArray(String[]::new);
        return names.length == 0 ? null : names;
    }

    @Override
    public String getInstallerPackageName(String name) {
        if (getApplicationInfo(name, 0, 0) == null) {
            throw new IllegalArgumentException("Unknown package: " + name);
        }
        String installer = Profile.text("app.installer");
        return isOwn(name) && !installer.isEmpty() ? installer : null;
    }

    @Override
    public boolean hasSystemFeature(String name, int version) {
        String own = Profile.text("feature." + name);
        return !own.isEmpty() && !own.equals("false") && version <= featureVersion(name);
    }

    /** A feature is {@code true}, {@code false}, or its version. */
    public static int featureVersion(String name) {
        return Profile.text("feature." + name).equals("true") ? 0 : Profile.number("feature." + name);
    }

    /** The components that take an intent, the best first. */
    public List<ResolveInfo> query(Component.Kind kind, Intent intent, long flags) {
        Intent selected = intent.getComponent() == null && intent.getSelector() != null ? intent.getSelector() : intent;
        List<ResolveInfo> found = new ArrayList<>();
        for (Component component : AppManifest.isPresent() ? InstalledApp.get().all(kind) : List.<Component>of()) {
            ResolveInfo match = match(component, selected, flags);
            ComponentInfo info = match == null ? null : infoOf(component, flags);
            if (info != null) {
                match.activityInfo = info instanceof ActivityInfo activity ? activity : null;
                match.serviceInfo = info instanceof ServiceInfo service ? service : null;
                match.providerInfo = info instanceof ProviderInfo provider ? provider : null;
                found.add(match);
            }
        }
        found.sort(Comparator.<ResolveInfo>comparingInt(match -> -match.priority)
                .thenComparing(match -> !match.isDefault).thenComparingInt(match -> -match.match));
        return found;
    }

    private static ResolveInfo match(Component component, Intent intent, long flags) {
        if (intent.getComponent() != null) {
            return intent.getComponent().equals(component.name()) ? new ResolveInfo() : null;
        }
        for (IntentFilter filter : component.filters()) {
            int quality = quality(filter, intent);
            boolean isDefault = filter.hasCategory("android.intent.category.DEFAULT");
            if (quality >= 0 && (
                    isDefault || (flags & MATCH_DEFAULT_ONLY) == 0 || component.kind() != Component.Kind.ACTIVITY)) {
                ResolveInfo match = new ResolveInfo();
                match.match = quality;
                match.priority = filter.getPriority();
                match.isDefault = isDefault;
                match.filter = (flags & GET_RESOLVED_FILTER) != 0 ? new IntentFilter(filter) : null;
                return match;
            }
        }
        return null;
    }

    /** How closely one of the app's filters matches, or a negative number. */
    static int quality(IntentFilter filter, Intent intent) {
        boolean saysNothing = intent.getAction() == null && intent.getData() == null && intent.getType() == null;
        if (saysNothing || intent.getPackage() != null && !isOwn(intent.getPackage())) {
            return -1;
        }
        String type = intent.getType() != null || !"content".equals(intent.getScheme())
                ? intent.getType() : ActivityThread.appContext().getContentResolver().getType(intent.getData());
        return filter.match(intent.getAction(), type, intent.getScheme(), intent.getData(), intent.getCategories(),
                "IntentResolver");
    }
}
