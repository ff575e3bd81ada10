package android.view.animation;

/** A Bézier curve from (0, 0) to (1, 1). A device approximates it, to within 0.002. */
public class PathInterpolator extends BaseInterpolator {
    private final float x1;
    private final float y1;
    private final float x2;
    private final float y2;

    public PathInterpolator(float x, float y) {
        this(2 * x / 3, 2 * y / 3, (2 * x + 1) / 3, (2 * y + 1) / 3);
    }

    public PathInterpolator(float x1, float y1, float x2, float y2) {
        this.x1 = x1;
        this.y1 = y1;
        this.x2 = x2;
        this.y2 = y2;
    }

    private static double cubic(double t, float first, float second) {
        return 3 * t * (1 - t) * ((1 - t) * first + t * second) + t * t * t;
    }

    @Override
    public float getInterpolation(float time) {
        if (time <= 0 || time >= 1) {
            return time <= 0 ? 0 : 1;
        }
        double t = 0.5;
        for (double step = 0.25; step > 1e-9; step /= 2) {
            t += cubic(t, x1, x2) < time ? step : -step;
        }
        return (float) cubic(t, y1, y2);
    }
}
