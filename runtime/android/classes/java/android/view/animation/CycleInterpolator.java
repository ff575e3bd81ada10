package android.view.animation;

public class CycleInterpolator extends BaseInterpolator {
    private final float cycles;

    public CycleInterpolator(float cycles) {
        this.cycles = cycles;
    }

    @Override
    public float getInterpolation(float time) {
        return (float) Math.sin(2 * cycles * Math.PI * time);
    }
}
