package android.hardware.display;

import android.view.Display;

public final class DisplayManager {
    DisplayManager() {}

    public Display getDisplay(int id) {
        return id == Display.DEFAULT_DISPLAY ? Display.BUILT_IN : null;
    }

    public Display[] getDisplays() {
        return new Display[] {Display.BUILT_IN};
    }

    /** The built-in display is in no category. */
    public Display[] getDisplays(String category) {
        return category == null ? getDisplays() : new Display[0];
    }
}
