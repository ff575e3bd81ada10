package android.view;

import java.util.concurrent.atomic.AtomicInteger;

/** Only the arithmetic of measuring, which obfuscators use to hide constants. There is no screen for a view to be on. */
public class View {
    public static final int NO_ID = -1;
    public static final int VISIBLE = 0x0;
    public static final int INVISIBLE = 0x4;
    public static final int GONE = 0x8;
    public static final int MEASURED_SIZE_MASK = 0xffffff;
    public static final int MEASURED_STATE_MASK = 0xff000000;
    public static final int MEASURED_HEIGHT_STATE_SHIFT = 16;
    public static final int MEASURED_STATE_TOO_SMALL = 0x1000000;

    /** Generated ids stay below those of resources. */
    private static final int LAST_GENERATED_ID = 0xffffff;
    private static final AtomicInteger GENERATED_ID = new AtomicInteger();

    protected View() {}

    public static int generateViewId() {
        return GENERATED_ID.updateAndGet(id -> id % LAST_GENERATED_ID + 1);
    }

    public static int combineMeasuredStates(int first, int second) {
        return first | second;
    }

    public static int getDefaultSize(int size, int spec) {
        int mode = View$MeasureSpec.getMode(spec);
        return mode == View$MeasureSpec.EXACTLY || mode == View$MeasureSpec.AT_MOST
                ? View$MeasureSpec.getSize(spec) : size;
    }

    public static int resolveSize(int size, int spec) {
        return resolveSizeAndState(size, spec, 0) & MEASURED_SIZE_MASK;
    }

    public static int resolveSizeAndState(int size, int spec, int childState) {
        int offered = getDefaultSize(size, spec);
        boolean isLimit = View$MeasureSpec.getMode(spec) == View$MeasureSpec.AT_MOST;
        return (!isLimit ? offered : offered < size ? offered | MEASURED_STATE_TOO_SMALL : size)
                | childState & MEASURED_STATE_MASK;
    }
}
