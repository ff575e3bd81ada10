package android.view.animation;

public class AnticipateInterpolator extends BaseInterpolator {
    private final float tension;

    public AnticipateInterpolator() {
        this(2);
    }

    public AnticipateInterpolator(float tension) {
        this.tension = tension;
    }

    /** A cubic from 0 to 1 that first dips. Overshooting is the same curve, turned about its middle. */
    static float curve(float time, float tension) {
        return time * time * ((tension + 1) * time - tension);
    }

    @Override
    public float getInterpolation(float time) {
        return curve(time, tension);
    }
}
