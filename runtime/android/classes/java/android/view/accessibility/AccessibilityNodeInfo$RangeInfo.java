package android.view.accessibility;

/** A member of {@code AccessibilityNodeInfo}, which needs a screen and is not here. */
public final class AccessibilityNodeInfo$RangeInfo {
    private final int type;
    private final float min;
    private final float max;
    private final float current;

    public AccessibilityNodeInfo$RangeInfo(int type, float min, float max, float current) {
        this.type = type;
        this.min = min;
        this.max = max;
        this.current = current;
    }

    public static AccessibilityNodeInfo$RangeInfo obtain(int type, float min, float max, float current) {
        return new AccessibilityNodeInfo$RangeInfo(type, min, max, current);
    }

    public int getType() {
        return type;
    }

    public float getMin() {
        return min;
    }

    public float getMax() {
        return max;
    }

    public float getCurrent() {
        return current;
    }
}
