package android.view;

import android.graphics.Rect;

public class Gravity {
    public static final int NO_GRAVITY = 0x0;
    public static final int AXIS_SPECIFIED = 0x1;
    public static final int AXIS_PULL_BEFORE = 0x2;
    public static final int AXIS_PULL_AFTER = 0x4;
    public static final int AXIS_CLIP = 0x8;
    public static final int AXIS_X_SHIFT = 0;
    public static final int AXIS_Y_SHIFT = 4;
    public static final int TOP = 0x30;
    public static final int BOTTOM = 0x50;
    public static final int LEFT = 0x3;
    public static final int RIGHT = 0x5;
    public static final int CENTER_VERTICAL = 0x10;
    public static final int FILL_VERTICAL = 0x70;
    public static final int CENTER_HORIZONTAL = 0x1;
    public static final int FILL_HORIZONTAL = 0x7;
    public static final int CENTER = 0x11;
    public static final int FILL = 0x77;
    public static final int CLIP_VERTICAL = 0x80;
    public static final int CLIP_HORIZONTAL = 0x8;
    public static final int RELATIVE_LAYOUT_DIRECTION = 0x800000;
    public static final int HORIZONTAL_GRAVITY_MASK = 0x7;
    public static final int VERTICAL_GRAVITY_MASK = 0x70;
    public static final int DISPLAY_CLIP_VERTICAL = 0x10000000;
    public static final int DISPLAY_CLIP_HORIZONTAL = 0x1000000;
    public static final int START = 0x800003;
    public static final int END = 0x800005;
    public static final int RELATIVE_HORIZONTAL_GRAVITY_MASK = 0x800007;

    private static final int RIGHT_TO_LEFT = 1;

    private record Extent(int start, int end) {
        Extent within(int low, int high) {
            return new Extent(Math.max(start, low), Math.min(end, high));
        }
    }

    public static void apply(int gravity, int width, int height, Rect container, Rect out) {
        apply(gravity, width, height, container, 0, 0, out);
    }

    public static void apply(int gravity, int width, int height, Rect container, Rect out, int direction) {
        apply(gravity, width, height, container, 0, 0, out, direction);
    }

    public static void apply(int gravity, int width, int height, Rect container, int dx, int dy, Rect out,
            int direction) {
        apply(getAbsoluteGravity(gravity, direction), width, height, container, dx, dy, out);
    }

    public static void apply(int gravity, int width, int height, Rect container, int dx, int dy, Rect out) {
        Extent x = place(gravity >> AXIS_X_SHIFT, width, container.left, container.right, dx);
        Extent y = place(gravity >> AXIS_Y_SHIFT, height, container.top, container.bottom, dy);
        out.set(x.start, y.start, x.end, y.end);
    }

    private static Extent place(int axis, int size, int low, int high, int shift) {
        boolean before = (axis & AXIS_PULL_BEFORE) != 0;
        boolean after = (axis & AXIS_PULL_AFTER) != 0;
        int start = before ? low + shift : after ? high - shift - size : low + (high - low - size) / 2 + shift;
        Extent placed = new Extent(start, before && after ? high + shift : start + size);
        return (axis & AXIS_CLIP) == 0
                ? placed : placed.within(before ? Integer.MIN_VALUE : low, after ? Integer.MAX_VALUE : high);
    }

    public static void applyDisplay(int gravity, Rect display, Rect shown, int direction) {
        applyDisplay(gravity, display, shown);
    }

    public static void applyDisplay(int gravity, Rect display, Rect shown) {
        Extent x = fit(new Extent(shown.left, shown.right), display.left, display.right,
                gravity & DISPLAY_CLIP_HORIZONTAL);
        Extent y = fit(new Extent(shown.top, shown.bottom), display.top, display.bottom,
                gravity & DISPLAY_CLIP_VERTICAL);
        shown.set(x.start, y.start, x.end, y.end);
    }

    private static Extent fit(Extent extent, int low, int high, int clips) {
        int shift = clips != 0 ? 0 : extent.start < low ? low - extent.start : Math.min(high - extent.end, 0);
        return new Extent(extent.start + shift, extent.end + shift).within(low, high);
    }

    public static boolean isVertical(int gravity) {
        return gravity > 0 && (gravity & VERTICAL_GRAVITY_MASK) != 0;
    }

    public static boolean isHorizontal(int gravity) {
        return gravity > 0 && (gravity & RELATIVE_HORIZONTAL_GRAVITY_MASK) != 0;
    }

    public static int getAbsoluteGravity(int gravity, int direction) {
        int relative = (gravity & START) == START ? START : (gravity & END) == END ? END : 0;
        int side = relative == 0 ? 0 : (relative == START) == (direction == RIGHT_TO_LEFT) ? RIGHT : LEFT;
        return gravity & ~relative & ~RELATIVE_LAYOUT_DIRECTION | side;
    }
}
