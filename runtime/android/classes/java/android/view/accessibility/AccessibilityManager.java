package android.view.accessibility;

import java.util.List;

/** No accessibility service is installed. */
public final class AccessibilityManager {
    AccessibilityManager() {}

    public boolean isEnabled() {
        return false;
    }

    public boolean isTouchExplorationEnabled() {
        return false;
    }

    public List<?> getInstalledAccessibilityServiceList() {
        return List.of();
    }

    public List<?> getEnabledAccessibilityServiceList(int feedbackTypes) {
        return List.of();
    }

    public int getRecommendedTimeoutMillis(int original, int contentFlags) {
        return original;
    }
}
