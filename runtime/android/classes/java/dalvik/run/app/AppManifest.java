package dalvik.run.app;

import android.util.TypedValue;
import dalvik.run.Apk;
import dalvik.run.res.Archive;
import dalvik.run.res.XmlEvent;
import java.util.List;
import java.util.Optional;

/** The app's manifest, and the two facts in it that are wanted without the rest. */
public final class AppManifest {
    private static Optional<ManifestElement> root;

    private AppManifest() {}

    /** A program that has none may be given a package's name by the device profile. */
    private static synchronized Optional<ManifestElement> find() {
        if (root == null) {
            ManifestElement own = Archive.ofApp().isEmpty() ? null : ManifestElement.read(Archive.ofApp().get(0));
            String given = Profile.text("app.package");
            if (own == null && !given.isEmpty()) {
                own = new ManifestElement(
                        "manifest", List.of(new XmlEvent.Attribute("", "package", 0, given, new TypedValue())));
            }
            root = Optional.ofNullable(own);
        }
        return root;
    }

    public static boolean isPresent() {
        return find().isPresent();
    }

    static ManifestElement root() {
        return find().orElseThrow(() -> new IllegalStateException(
                Apk.path() + ": there is no " + ManifestElement.FILE + ", so the package's name is unknown"));
    }

    public static String packageName() {
        String name = root().plain("package");
        // It becomes the name of a folder.
        if (name == null || name.isEmpty() || name.startsWith(".") || name.contains("/")) {
            throw new IllegalStateException(Apk.path() + ": " + ManifestElement.FILE + " names no valid package");
        }
        return name;
    }

    /** The device's level if the program has no manifest, or one that says nothing of levels. */
    public static int targetSdk() {
        if (!isPresent() || root().all("uses-sdk").isEmpty()) {
            return Profile.apiLevel();
        }
        return root().first("uses-sdk").number(ManifestKey.targetSdkVersion, minSdk());
    }

    static int minSdk() {
        return root().first("uses-sdk").number(ManifestKey.minSdkVersion, 1);
    }
}
