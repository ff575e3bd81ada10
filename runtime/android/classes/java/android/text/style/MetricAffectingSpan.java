package android.text.style;

public abstract class MetricAffectingSpan extends CharacterStyle implements UpdateLayout {
    @Override
    public MetricAffectingSpan getUnderlying() {
        return this;
    }
}
