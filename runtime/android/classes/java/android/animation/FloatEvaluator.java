package android.animation;

public class FloatEvaluator implements TypeEvaluator<Number> {
    @Override
    public Float evaluate(float fraction, Number start, Number end) {
        return start.floatValue() + fraction * (end.floatValue() - start.floatValue());
    }
}
