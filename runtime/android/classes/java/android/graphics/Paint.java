package android.graphics;

/** Only the settings that libraries make as they start. Nothing is measured or drawn. */
public class Paint {
    private static final int ANTI_ALIAS = 1;

    private int flags;
    private int color = Color.BLACK;
    private float textSize = 12;
    private float strokeWidth;

    public Paint() {
        this(ANTI_ALIAS);
    }

    public Paint(int flags) {
        this.flags = flags;
    }

    public boolean isAntiAlias() {
        return (flags & ANTI_ALIAS) != 0;
    }

    public void setAntiAlias(boolean isOn) {
        flags = isOn ? flags | ANTI_ALIAS : flags & ~ANTI_ALIAS;
    }

    public int getColor() {
        return color;
    }

    public void setColor(int color) {
        this.color = color;
    }

    public float getTextSize() {
        return textSize;
    }

    public void setTextSize(float size) {
        textSize = size >= 0 ? size : textSize;
    }

    public float getStrokeWidth() {
        return strokeWidth;
    }

    public void setStrokeWidth(float width) {
        strokeWidth = width >= 0 ? width : strokeWidth;
    }
}
