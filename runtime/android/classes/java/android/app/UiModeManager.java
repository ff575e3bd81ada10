package android.app;

import android.content.res.Configuration;
import dalvik.run.app.Screen;

public class UiModeManager {
    private static final int MODE_NIGHT_NO = 1, MODE_NIGHT_YES = 2;

    UiModeManager() {}

    public int getCurrentModeType() {
        return Screen.configuration().uiMode & Configuration.UI_MODE_TYPE_MASK;
    }

    public int getNightMode() {
        return Screen.configuration().isNightModeActive() ? MODE_NIGHT_YES : MODE_NIGHT_NO;
    }
}
