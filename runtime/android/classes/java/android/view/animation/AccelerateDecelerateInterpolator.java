package android.view.animation;

public class AccelerateDecelerateInterpolator extends BaseInterpolator {
    @Override
    public float getInterpolation(float time) {
        return 0.5f + (float) (Math.cos(Math.PI * (time + 1)) / 2);
    }
}
