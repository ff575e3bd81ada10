package android.view.animation;

public class OvershootInterpolator extends BaseInterpolator {
    private final float tension;

    public OvershootInterpolator() {
        this(2);
    }

    public OvershootInterpolator(float tension) {
        this.tension = tension;
    }

    @Override
    public float getInterpolation(float time) {
        return 1 - AnticipateInterpolator.curve(1 - time, tension);
    }
}
