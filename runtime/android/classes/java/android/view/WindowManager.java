package android.view;

import dalvik.run.app.Screen;

/** Only the size of the display: no window can be added. */
public interface WindowManager {
    Display getDefaultDisplay();

    default WindowMetrics getCurrentWindowMetrics() {
        return new WindowMetrics(Screen.metrics());
    }

    default WindowMetrics getMaximumWindowMetrics() {
        return getCurrentWindowMetrics();
    }
}
