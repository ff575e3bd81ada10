package android.graphics;

public class PorterDuffColorFilter extends ColorFilter {
    private final int color;
    private final PorterDuff.Mode mode;

    public PorterDuffColorFilter(int color, PorterDuff.Mode mode) {
        this.color = color;
        this.mode = mode;
    }

    public int getColor() {
        return color;
    }

    public PorterDuff.Mode getMode() {
        return mode;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PorterDuffColorFilter filter && color == filter.color && mode == filter.mode;
    }

    @Override
    public int hashCode() {
        return 31 * mode.hashCode() + color;
    }
}
