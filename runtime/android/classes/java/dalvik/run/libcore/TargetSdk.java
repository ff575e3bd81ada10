package dalvik.run.libcore;

import dalvik.run.app.AppManifest;
import dalvik.run.app.Profile;

/**
 * The release that the app was built for. Android keeps some old behaviours for apps that predate a change. Asking
 * reads the manifest, so ask only once the answer is known to matter.
 */
public final class TargetSdk {
    private static final int LEVEL = read();

    private TargetSdk() {}

    public static boolean isBelow(int level) {
        return LEVEL < level;
    }

    private static int read() {
        try {
            return AppManifest.targetSdk();
        } catch (RuntimeException damaged) {
            // Samples damage their manifests on purpose, and that must not stop a call that only splits a string.
            return Profile.apiLevel();
        }
    }
}
