package android.text.style;

/** Spans hold their values here, but draw nothing. */
public abstract class CharacterStyle {
    /** Another span of the same style, since one span can be in a text only once. */
    public static CharacterStyle wrap(CharacterStyle style) {
        if (style instanceof MetricAffectingSpan metric) {
            return new MetricAffectingSpan() {
                @Override
                public MetricAffectingSpan getUnderlying() {
                    return metric.getUnderlying();
                }
            };
        }
        return new CharacterStyle() {
            @Override
            public CharacterStyle getUnderlying() {
                return style.getUnderlying();
            }
        };
    }

    public CharacterStyle getUnderlying() {
        return this;
    }
}
