package android.view;

import android.content.Context;

/** The distances and times by which touches are read. A static distance is in dp, and a scaled one in pixels. */
public class ViewConfiguration {
    private final float density;

    public ViewConfiguration() {
        this(1);
    }

    private ViewConfiguration(float density) {
        this.density = density;
    }

    public static ViewConfiguration get(Context context) {
        return new ViewConfiguration(context.getResources().getDisplayMetrics().density);
    }

    private int scaled(int dp) {
        return (int) (dp * density + 0.5f);
    }

    public static int getScrollBarSize() {
        return 4;
    }

    public int getScaledScrollBarSize() {
        return scaled(getScrollBarSize());
    }

    public static int getFadingEdgeLength() {
        return 12;
    }

    public int getScaledFadingEdgeLength() {
        return scaled(getFadingEdgeLength());
    }

    public static int getEdgeSlop() {
        return 12;
    }

    public int getScaledEdgeSlop() {
        return scaled(getEdgeSlop());
    }

    public static int getTouchSlop() {
        return 8;
    }

    public int getScaledTouchSlop() {
        return scaled(getTouchSlop());
    }

    public static int getWindowTouchSlop() {
        return 16;
    }

    public int getScaledWindowTouchSlop() {
        return scaled(getWindowTouchSlop());
    }

    public static int getMinimumFlingVelocity() {
        return 50;
    }

    public int getScaledMinimumFlingVelocity() {
        return scaled(getMinimumFlingVelocity());
    }

    public static int getMaximumFlingVelocity() {
        return 8000;
    }

    public int getScaledMaximumFlingVelocity() {
        return scaled(getMaximumFlingVelocity());
    }

    public int getScaledPagingTouchSlop() {
        return 2 * getScaledTouchSlop();
    }

    public int getScaledHoverSlop() {
        return scaled(4);
    }

    public int getScaledDoubleTapSlop() {
        return scaled(100);
    }

    public int getScaledOverscrollDistance() {
        return 0;
    }

    public int getScaledOverflingDistance() {
        return scaled(6);
    }

    public float getScaledHorizontalScrollFactor() {
        return scaled(64);
    }

    public float getScaledVerticalScrollFactor() {
        return scaled(64);
    }

    public static int getMaximumDrawingCacheSize() {
        return 480 * 800 * 4;
    }

    public static int getScrollBarFadeDuration() {
        return 250;
    }

    public static int getScrollDefaultDelay() {
        return 300;
    }

    public static int getPressedStateDuration() {
        return 64;
    }

    public static int getLongPressTimeout() {
        return 400;
    }

    public static int getMultiPressTimeout() {
        return 300;
    }

    public static int getKeyRepeatTimeout() {
        return getLongPressTimeout();
    }

    public static int getKeyRepeatDelay() {
        return 50;
    }

    public static int getTapTimeout() {
        return 100;
    }

    public static int getJumpTapTimeout() {
        return 500;
    }

    public static int getDoubleTapTimeout() {
        return 300;
    }

    public static long getZoomControlsTimeout() {
        return 3000;
    }

    public static long getGlobalActionKeyTimeout() {
        return 500;
    }

    public static long getDefaultActionModeHideDuration() {
        return 2000;
    }

    public static float getScrollFriction() {
        return 0.015f;
    }

    public boolean hasPermanentMenuKey() {
        return false;
    }
}
