package dalvik.run.app;

import android.content.ComponentName;
import android.content.pm.ApplicationInfo;
import android.content.pm.FeatureInfo;
import android.content.pm.InstrumentationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PermissionInfo;
import android.os.Bundle;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** All that the installer learns from the manifest. These objects are the originals: a program gets only copies. */
public final class InstalledApp {
    private static InstalledApp instance;

    public final PackageInfo summary = new PackageInfo();
    public final ApplicationInfo application = new ApplicationInfo();
    public final List<Component> components = new ArrayList<>();
    public final Set<String> requestedPermissions = new LinkedHashSet<>();
    public final List<PermissionInfo> declaredPermissions = new ArrayList<>();
    public final List<FeatureInfo> requestedFeatures = new ArrayList<>();
    public final List<InstrumentationInfo> instrumentations = new ArrayList<>();
    public final Bundle properties = new Bundle();

    private InstalledApp() {}

    public static synchronized InstalledApp get() {
        if (instance == null) {
            InstalledApp app = new InstalledApp();
            new ManifestParser(app).parse();
            instance = app;
        }
        return instance;
    }

    public List<Component> all(Component.Kind kind) {
        return components.stream().filter(component -> component.kind() == kind).toList();
    }

    /** Null if there is none. */
    public Component find(Component.Kind kind, ComponentName name) {
        return all(kind).stream().filter(component -> component.name().equals(name)).findFirst().orElse(null);
    }
}
