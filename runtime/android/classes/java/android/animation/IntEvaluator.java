package android.animation;

public class IntEvaluator implements TypeEvaluator<Integer> {
    @Override
    public Integer evaluate(float fraction, Integer start, Integer end) {
        return (int) (start + fraction * (end - start));
    }
}
