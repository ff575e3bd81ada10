package dalvik.run.app;

import static dalvik.run.app.ManifestKey.*;

import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.FeatureInfo;
import android.content.pm.InstrumentationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageItemInfo;
import android.content.pm.PermissionInfo;
import android.content.pm.ProviderInfo;
import android.content.pm.ServiceInfo;
import android.os.Bundle;
import android.os.PatternMatcher;
import android.os.Process;
import android.util.TypedValue;
import dalvik.run.Apk;
import dalvik.run.res.Archive;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Fills an {@link InstalledApp} from the manifests of its APKs, with Android's defaults. */
final class ManifestParser {
    private final InstalledApp app;
    private final ApplicationInfo application;
    private final String packageName = AppManifest.packageName();

    ManifestParser(InstalledApp app) {
        this.app = app;
        application = app.application;
    }

    void parse() {
        ManifestElement root = AppManifest.root();
        readSummary(root);
        readApplication(root.first("application"));
        root.children.forEach(this::readTopLevel);
        readContents(root.first("application"));
        List<String> splitNames = new ArrayList<>();
        for (Archive split : Archive.ofApp().stream().skip(1).toList()) {
            ManifestElement manifest = ManifestElement.read(split);
            if (manifest != null && manifest.plain("split") != null) {
                splitNames.add(manifest.plain("split"));
                readContents(manifest.first("application"));
            }
        }
        app.summary.splitNames = splitNames.stream().sorted().toArray(String[]::new);
        application.splitNames = splitNames.isEmpty() ? null : app.summary.splitNames;
    }

    private void readSummary(ManifestElement root) {
        PackageInfo summary = app.summary;
        summary.packageName = packageName;
        summary.versionCode = root.number(versionCode, 0);
        summary.versionCodeMajor = root.number(versionCodeMajor, 0);
        summary.versionName = root.text(versionName);
        summary.sharedUserId = root.text(sharedUserId);
        summary.installLocation = root.number(installLocation, -1);
        summary.firstInstallTime = summary.lastUpdateTime = 1000L * Profile.number("app.install_time");
        application.longVersionCode = summary.getLongVersionCode();
        application.compileSdkVersion = root.number(compileSdkVersion, 0);
        application.compileSdkVersionCodename = root.text(compileSdkVersionCodename);
    }

    private void readApplication(ManifestElement element) {
        readItem(element, application);
        application.className = application.name;
        application.processName = processName(element, packageName);
        application.taskAffinity = element.text(taskAffinity, packageName);
        application.permission = element.text(permission);
        application.backupAgentName = className(element.text(backupAgent));
        application.appComponentFactory = className(element.text(appComponentFactory));
        application.theme = element.resourceId(theme);
        application.descriptionRes = element.resourceId(description);
        application.networkSecurityConfigRes = element.resourceId(networkSecurityConfig);
        application.enabled = element.flag(enabled, true);
        application.category = element.number(appCategory, -1);
        application.minSdkVersion = AppManifest.minSdk();
        application.targetSdkVersion = AppManifest.targetSdk();
        application.flags = flagsOf(element);
        application.uid = Process.myUid();
        application.sourceDir = application.publicSourceDir = Apk.path();
        application.nativeLibraryDir = Folders.nativeLibraries().getPath();
        application.primaryCpuAbi = Folders.abiOfLibraries();
        application.dataDir = application.credentialProtectedDataDir = Folders.data(false).getPath();
        application.deviceProtectedDataDir = Folders.data(true).getPath();
    }

    private int flagsOf(ManifestElement element) {
        int level = application.targetSdkVersion;
        return ApplicationInfo.FLAG_INSTALLED | ApplicationInfo.FLAGS_FOR_EVERY_SCREEN
                | (element.flag(debuggable, false) ? ApplicationInfo.FLAG_DEBUGGABLE : 0)
                | (element.flag(hasCode, true) ? ApplicationInfo.FLAG_HAS_CODE : 0)
                | (element.flag(allowClearUserData, true) ? ApplicationInfo.FLAG_ALLOW_CLEAR_USER_DATA : 0)
                | (element.flag(testOnly, false) ? ApplicationInfo.FLAG_TEST_ONLY : 0)
                | (element.flag(allowBackup, true) ? ApplicationInfo.FLAG_ALLOW_BACKUP : 0)
                | (element.flag(largeHeap, false) ? ApplicationInfo.FLAG_LARGE_HEAP : 0)
                | (element.flag(supportsRtl, false) ? ApplicationInfo.FLAG_SUPPORTS_RTL : 0)
                | (element.flag(usesCleartextTraffic, level < 28) ? ApplicationInfo.FLAG_USES_CLEARTEXT_TRAFFIC : 0)
                | (element.flag(extractNativeLibs, true) ? ApplicationInfo.FLAG_EXTRACT_NATIVE_LIBS : 0)
                | (element.flag(hardwareAccelerated, level >= 14) ? ApplicationInfo.FLAG_HARDWARE_ACCELERATED : 0);
    }

    private void readTopLevel(ManifestElement element) {
        switch (element.tag) {
            case "uses-permission", "uses-permission-sdk-23", "uses-permission-sdk-m" -> {
                int last = element.number(maxSdkVersion, 0);
                if (element.text(name) != null && (last == 0 || last >= Profile.apiLevel())) {
                    app.requestedPermissions.add(element.text(name));
                }
            }
            case "permission" -> {
                PermissionInfo info = readItem(element, new PermissionInfo());
                info.group = element.text(permissionGroup);
                info.protectionLevel = element.number(protectionLevel, PermissionInfo.PROTECTION_NORMAL);
                info.descriptionRes = element.resourceId(description);
                app.declaredPermissions.add(info);
            }
            case "uses-feature" -> {
                FeatureInfo info = new FeatureInfo();
                info.name = element.text(name);
                info.reqGlEsVersion = element.number(glEsVersion, 0);
                info.flags = element.flag(required, true) ? FeatureInfo.FLAG_REQUIRED : 0;
                app.requestedFeatures.add(info);
            }
            case "instrumentation" -> {
                InstrumentationInfo info = readItem(element, new InstrumentationInfo());
                info.metaData = valuesOf(element, "meta-data", null);
                info.targetPackage = element.text(targetPackage);
                info.targetProcesses = element.text(targetProcesses);
                info.sourceDir = info.publicSourceDir = application.sourceDir;
                info.dataDir = application.dataDir;
                app.instrumentations.add(info);
            }
            default -> {}
        }
    }

    private void readContents(ManifestElement parent) {
        application.metaData = valuesOf(parent, "meta-data", application.metaData);
        valuesOf(parent, "property", app.properties);
        for (ManifestElement element : parent.children) {
            switch (element.tag) {
                case "activity", "activity-alias" -> add(Component.Kind.ACTIVITY, element, activity(element));
                case "receiver" -> add(Component.Kind.RECEIVER, element, activity(element));
                case "service" -> add(Component.Kind.SERVICE, element, service(element));
                case "provider" -> add(Component.Kind.PROVIDER, element, provider(element));
                default -> {}
            }
        }
    }

    private ActivityInfo activity(ManifestElement element) {
        ActivityInfo info = new ActivityInfo();
        info.permission = element.text(permission, application.permission);
        info.taskAffinity = element.text(taskAffinity, application.taskAffinity);
        info.targetActivity = className(element.text(targetActivity));
        info.parentActivityName = className(element.text(parentActivityName));
        info.theme = element.resourceId(theme);
        info.launchMode = element.number(launchMode, 0);
        info.screenOrientation = element.number(screenOrientation, -1);
        info.configChanges = element.number(configChanges, 0);
        info.softInputMode = element.number(windowSoftInputMode, 0);
        return info;
    }

    private ServiceInfo service(ManifestElement element) {
        ServiceInfo info = new ServiceInfo();
        info.permission = element.text(permission, application.permission);
        info.mForegroundServiceType = element.number(foregroundServiceType, 0);
        return info;
    }

    private ProviderInfo provider(ManifestElement element) {
        ProviderInfo info = new ProviderInfo();
        String both = element.text(permission, application.permission);
        info.authority = element.text(authorities, "");
        info.readPermission = element.text(readPermission, both);
        info.writePermission = element.text(writePermission, both);
        info.grantUriPermissions = element.flag(grantUriPermissions, false)
                || !element.all("grant-uri-permission").isEmpty();
        info.multiprocess = element.flag(multiprocess, false);
        info.initOrder = element.number(initOrder, 0);
        return info;
    }

    private void add(Component.Kind kind, ManifestElement element, ComponentInfo info) {
        if (readItem(element, info).name == null) {
            throw fault("<" + element.tag + "> does not specify android:name");
        }
        List<IntentFilter> filters = element.all("intent-filter").stream()
                .map(this::filter).filter(filter -> filter.countActions() > 0).toList();
        boolean isExportedByDefault = kind == Component.Kind.PROVIDER
                ? application.targetSdkVersion < 17 : !filters.isEmpty();
        info.metaData = valuesOf(element, "meta-data", null);
        info.processName = processName(element, application.processName);
        info.descriptionRes = element.resourceId(description);
        info.enabled = element.flag(enabled, true);
        info.exported = element.flag(exported, isExportedByDefault);
        info.directBootAware = element.flag(directBootAware, false);
        app.components.add(new Component(kind, info, filters, valuesOf(element, "property", new Bundle())));
    }

    private IntentFilter filter(ManifestElement element) {
        IntentFilter filter = new IntentFilter();
        filter.setPriority(element.number(priority, 0));
        element.all("action").forEach(action -> with(action, name, filter::addAction));
        element.all("category").forEach(category -> with(category, name, filter::addCategory));
        for (ManifestElement data : element.all("data")) {
            with(data, mimeType, type -> addType(filter, type));
            with(data, scheme, filter::addDataScheme);
            with(data, host, text -> filter.addDataAuthority(text, data.text(port)));
            with(data, path, text -> filter.addDataPath(text, PatternMatcher.PATTERN_LITERAL));
            with(data, pathPrefix, text -> filter.addDataPath(text, PatternMatcher.PATTERN_PREFIX));
            with(data, pathPattern, text -> filter.addDataPath(text, PatternMatcher.PATTERN_SIMPLE_GLOB));
            with(data, pathSuffix, text -> filter.addDataPath(text, PatternMatcher.PATTERN_SUFFIX));
            with(data, ssp, text -> filter.addDataSchemeSpecificPart(text, PatternMatcher.PATTERN_LITERAL));
            with(data, sspPrefix, text -> filter.addDataSchemeSpecificPart(text, PatternMatcher.PATTERN_PREFIX));
            with(data, sspPattern, text -> filter.addDataSchemeSpecificPart(text, PatternMatcher.PATTERN_SIMPLE_GLOB));
        }
        return filter;
    }

    private static void with(ManifestElement element, ManifestKey key, Consumer<String> action) {
        String text = element.text(key);
        if (text != null) {
            action.accept(text);
        }
    }

    private void addType(IntentFilter filter, String type) {
        try {
            filter.addDataType(type);
        } catch (IntentFilter.MalformedMimeTypeException malformed) {
            throw fault("'" + type + "' is no MIME type");
        }
    }

    private <T extends PackageItemInfo> T readItem(ManifestElement element, T info) {
        info.packageName = packageName;
        info.name = className(element.text(name));
        info.labelRes = element.resourceId(label);
        info.nonLocalizedLabel = info.labelRes == 0 ? element.text(label) : null;
        info.icon = element.resourceId(icon);
        info.logo = element.resourceId(logo);
        info.banner = element.resourceId(banner);
        return info;
    }

    /** Adds the children with that tag to a bundle, which is made if there is any and it is null. */
    private static Bundle valuesOf(ManifestElement parent, String tag, Bundle values) {
        for (ManifestElement element : parent.all(tag)) {
            values = values == null ? new Bundle() : values;
            String key = element.text(name);
            TypedValue typed = element.resourceId(resource) == 0 ? element.value(value) : null;
            if (typed == null) {
                if (element.resourceId(resource) != 0) {
                    values.putInt(key, element.resourceId(resource));
                }
            } else if (typed.type == TypedValue.TYPE_STRING) {
                values.putString(key, Objects.toString(typed.string, null));
            } else if (typed.type == TypedValue.TYPE_INT_BOOLEAN) {
                values.putBoolean(key, typed.data != 0);
            } else if (typed.isInteger()) {
                values.putInt(key, typed.data);
            } else if (typed.type == TypedValue.TYPE_FLOAT) {
                values.putFloat(key, typed.getFloat());
            }
        }
        return values;
    }

    private String className(String written) {
        if (written == null || written.isEmpty()) {
            return null;
        }
        return written.startsWith(".") ? packageName + written
                : written.contains(".") ? written : packageName + "." + written;
    }

    private String processName(ManifestElement element, String fallback) {
        String written = element.text(process, "");
        return written.isEmpty() ? fallback : written.startsWith(":") ? packageName + written : written;
    }

    private IllegalStateException fault(String cause) {
        return new IllegalStateException(Apk.path() + ": " + ManifestElement.FILE + ": " + cause);
    }
}
