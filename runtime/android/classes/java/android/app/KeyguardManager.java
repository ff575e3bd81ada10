package android.app;

/** The phone has no lock screen, so it is never locked. */
public class KeyguardManager {
    KeyguardManager() {}

    public boolean isDeviceSecure() {
        return false;
    }

    public boolean isKeyguardSecure() {
        return false;
    }

    public boolean isDeviceLocked() {
        return false;
    }

    public boolean isKeyguardLocked() {
        return false;
    }

    public boolean inKeyguardRestrictedInputMode() {
        return false;
    }
}
