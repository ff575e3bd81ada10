package android.util;

import dalvik.run.app.Profile;

public class DisplayMetrics {
    public static final int DENSITY_DEFAULT = 160;
    public static final int DENSITY_DEVICE_STABLE = Profile.number("ro.sf.lcd_density");

    public int widthPixels;
    public int heightPixels;
    public float density;
    public int densityDpi;
    public float scaledDensity;
    public float xdpi;
    public float ydpi;

    public void setTo(DisplayMetrics other) {
        widthPixels = other.widthPixels;
        heightPixels = other.heightPixels;
        density = other.density;
        densityDpi = other.densityDpi;
        scaledDensity = other.scaledDensity;
        xdpi = other.xdpi;
        ydpi = other.ydpi;
    }

    public void setToDefaults() {
        widthPixels = heightPixels = 0;
        densityDpi = DENSITY_DEVICE_STABLE;
        density = scaledDensity = densityDpi / (float) DENSITY_DEFAULT;
        xdpi = ydpi = densityDpi;
    }

    public boolean equals(DisplayMetrics other) {
        return other != null && toString().equals(other.toString());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DisplayMetrics metrics && equals(metrics);
    }

    @Override
    public int hashCode() {
        return widthPixels * heightPixels * densityDpi;
    }

    @Override
    public String toString() {
        return "DisplayMetrics{density=" + density + ", width=" + widthPixels + ", height=" + heightPixels
                + ", scaledDensity=" + scaledDensity + ", xdpi=" + xdpi + ", ydpi=" + ydpi + "}";
    }
}
