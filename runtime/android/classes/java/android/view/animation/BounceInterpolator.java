package android.view.animation;

public class BounceInterpolator extends BaseInterpolator {
    /** Four parabolas: when each ends, when it turns, and its height there. */
    private static final float[][] ARCS = {
        {0.3535f, 0, 0}, {0.7408f, 0.54719f, 0.7f}, {0.9644f, 0.8526f, 0.9f}, {Float.POSITIVE_INFINITY, 1.0435f, 0.95f},
    };
    private static final float STRETCH = 1.1226f;

    @Override
    public float getInterpolation(float time) {
        float at = time * STRETCH;
        for (float[] arc : ARCS) {
            if (at < arc[0]) {
                return 8 * ((at - arc[1]) * (at - arc[1])) + arc[2];
            }
        }
        return at;
    }
}
