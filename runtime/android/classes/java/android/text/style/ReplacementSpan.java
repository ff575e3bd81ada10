package android.text.style;

public abstract class ReplacementSpan extends MetricAffectingSpan {
    private CharSequence description;

    public CharSequence getContentDescription() {
        return description;
    }

    public void setContentDescription(CharSequence description) {
        this.description = description;
    }
}
