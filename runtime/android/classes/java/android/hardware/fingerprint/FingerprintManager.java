package android.hardware.fingerprint;

import dalvik.run.app.PackageService;
import dalvik.run.app.Permissions;

/** No finger can be enrolled on a phone with no lock screen. */
public class FingerprintManager {
    FingerprintManager() {}

    public boolean isHardwareDetected() {
        requirePermission();
        return PackageService.INSTANCE.hasSystemFeature("android.hardware.fingerprint", 0);
    }

    public boolean hasEnrolledFingerprints() {
        requirePermission();
        return false;
    }

    private static void requirePermission() {
        if (!Permissions.has("USE_BIOMETRIC")) {
            Permissions.enforce("USE_FINGERPRINT", "FingerprintService");
        }
    }
}
