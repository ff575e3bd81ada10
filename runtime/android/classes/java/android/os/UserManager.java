package android.os;

import dalvik.run.app.PackageService;
import java.util.ArrayList;
import java.util.List;

/** The phone has one user, who has unlocked it and is under no restrictions. */
public class UserManager {
    UserManager() {}

    public static boolean supportsMultipleUsers() {
        return false;
    }

    public boolean isUserUnlocked() {
        return true;
    }

    public boolean isUserUnlocked(UserHandle user) {
        return isUserRunning(user);
    }

    public boolean isUserRunning(UserHandle user) {
        return user.equals(Process.myUserHandle());
    }

    public boolean isSystemUser() {
        return UserHandle.SYSTEM.equals(Process.myUserHandle());
    }

    public boolean isManagedProfile() {
        return false;
    }

    public boolean isDemoUser() {
        return false;
    }

    public boolean isUserAGoat() {
        return false;
    }

    public List<UserHandle> getUserProfiles() {
        return new ArrayList<>(List.of(Process.myUserHandle()));
    }

    public long getSerialNumberForUser(UserHandle user) {
        return isUserRunning(user) ? user.getIdentifier() : -1;
    }

    public boolean hasUserRestriction(String key) {
        return false;
    }

    public Bundle getUserRestrictions() {
        return new Bundle();
    }

    public Bundle getApplicationRestrictions(String packageName) {
        if (!PackageService.isOwn(packageName)) {
            throw new SecurityException(
                    "Only system may: get application restrictions for other user/app " + packageName);
        }
        return new Bundle();
    }
}
