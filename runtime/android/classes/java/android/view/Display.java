package android.view;

import android.graphics.Point;
import android.graphics.Rect;
import android.util.DisplayMetrics;
import dalvik.run.app.Profile;
import dalvik.run.app.Screen;

/** The profile's display, upright and on. It has no bars, so all of it is the app's. */
public final class Display {
    public static final int DEFAULT_DISPLAY = 0;

    /** Not in Android's API. */
    public static final Display BUILT_IN = new Display();

    private static final int ROTATION_0 = 0, STATE_ON = 2;

    public static final class Mode {
        private Mode() {}

        public int getModeId() {
            return 1;
        }

        public int getPhysicalWidth() {
            return BUILT_IN.getWidth();
        }

        public int getPhysicalHeight() {
            return BUILT_IN.getHeight();
        }

        public float getRefreshRate() {
            return BUILT_IN.getRefreshRate();
        }
    }

    private Display() {}

    public int getDisplayId() {
        return DEFAULT_DISPLAY;
    }

    public String getName() {
        return "Built-in Screen";
    }

    public boolean isValid() {
        return true;
    }

    public int getState() {
        return STATE_ON;
    }

    public int getRotation() {
        return ROTATION_0;
    }

    public int getOrientation() {
        return getRotation();
    }

    public float getRefreshRate() {
        return Profile.number("display.refresh_rate");
    }

    public int getWidth() {
        return Screen.metrics().widthPixels;
    }

    public int getHeight() {
        return Screen.metrics().heightPixels;
    }

    public void getSize(Point out) {
        out.set(getWidth(), getHeight());
    }

    public void getRealSize(Point out) {
        getSize(out);
    }

    public void getRectSize(Rect out) {
        out.set(0, 0, getWidth(), getHeight());
    }

    public void getMetrics(DisplayMetrics out) {
        out.setTo(Screen.metrics());
    }

    public void getRealMetrics(DisplayMetrics out) {
        getMetrics(out);
    }

    public Mode getMode() {
        return new Mode();
    }

    public Mode[] getSupportedModes() {
        return new Mode[] {getMode()};
    }
}
