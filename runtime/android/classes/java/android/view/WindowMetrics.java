package android.view;

import android.graphics.Rect;
import android.util.DisplayMetrics;

public final class WindowMetrics {
    private final DisplayMetrics metrics;

    WindowMetrics(DisplayMetrics metrics) {
        this.metrics = metrics;
    }

    public Rect getBounds() {
        return new Rect(0, 0, metrics.widthPixels, metrics.heightPixels);
    }

    public float getDensity() {
        return metrics.density;
    }
}
