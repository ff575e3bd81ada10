package android.graphics;

public final class BlendModeColorFilter extends ColorFilter {
    private final int color;
    private final BlendMode mode;

    public BlendModeColorFilter(int color, BlendMode mode) {
        this.color = color;
        this.mode = mode;
    }

    public int getColor() {
        return color;
    }

    public BlendMode getMode() {
        return mode;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof BlendModeColorFilter filter && color == filter.color && mode == filter.mode;
    }

    @Override
    public int hashCode() {
        return 31 * mode.hashCode() + color;
    }
}
