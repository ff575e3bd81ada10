package android.view.animation;

public class AnticipateOvershootInterpolator extends BaseInterpolator {
    private final float tension;

    public AnticipateOvershootInterpolator() {
        this(2);
    }

    public AnticipateOvershootInterpolator(float tension) {
        this(tension, 1.5f);
    }

    public AnticipateOvershootInterpolator(float tension, float extra) {
        this.tension = tension * extra;
    }

    @Override
    public float getInterpolation(float time) {
        float half = AnticipateInterpolator.curve(2 * Math.min(time, 1 - time), tension) / 2;
        return time < 0.5f ? half : 1 - half;
    }
}
