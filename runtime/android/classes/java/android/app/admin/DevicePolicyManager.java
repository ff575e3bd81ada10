package android.app.admin;

import android.content.ComponentName;
import java.util.List;

/** No app administers the phone. */
public class DevicePolicyManager {
    DevicePolicyManager() {}

    public boolean isAdminActive(ComponentName admin) {
        return false;
    }

    /** Null, as on Android when there is none. */
    public List<ComponentName> getActiveAdmins() {
        return null;
    }

    public boolean isDeviceOwnerApp(String packageName) {
        return false;
    }

    public boolean isProfileOwnerApp(String packageName) {
        return false;
    }
}
