package android.view.animation;

public class AccelerateInterpolator extends BaseInterpolator {
    private final float factor;

    public AccelerateInterpolator() {
        this(1);
    }

    public AccelerateInterpolator(float factor) {
        this.factor = factor;
    }

    @Override
    public float getInterpolation(float time) {
        return (float) Math.pow(time, 2 * factor);
    }
}
