package android.view.animation;

public class DecelerateInterpolator extends BaseInterpolator {
    private final float factor;

    public DecelerateInterpolator() {
        this(1);
    }

    public DecelerateInterpolator(float factor) {
        this.factor = factor;
    }

    @Override
    public float getInterpolation(float time) {
        return factor == 1 ? 1 - (1 - time) * (1 - time) : (float) (1 - Math.pow(1 - time, 2 * factor));
    }
}
