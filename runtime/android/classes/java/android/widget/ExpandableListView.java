package android.widget;

import android.view.View;

/** Only the packing of positions, which obfuscators use to hide constants. A child's has the top bit set. */
public class ExpandableListView extends View {
    public static final int PACKED_POSITION_TYPE_GROUP = 0;
    public static final int PACKED_POSITION_TYPE_CHILD = 1;
    public static final int PACKED_POSITION_TYPE_NULL = 2;
    public static final long PACKED_POSITION_VALUE_NULL = 0x00000000FFFFFFFFL;

    public static long getPackedPositionForGroup(int group) {
        return (long) (group & Integer.MAX_VALUE) << 32;
    }

    /** As on Android, a negative child spreads its sign over the group. */
    public static long getPackedPositionForChild(int group, int child) {
        return Long.MIN_VALUE | getPackedPositionForGroup(group) | child;
    }

    public static int getPackedPositionType(long packed) {
        return packed == PACKED_POSITION_VALUE_NULL ? PACKED_POSITION_TYPE_NULL : packed < 0
                ? PACKED_POSITION_TYPE_CHILD : PACKED_POSITION_TYPE_GROUP;
    }

    public static int getPackedPositionGroup(long packed) {
        return packed == PACKED_POSITION_VALUE_NULL ? -1 : (int) (packed >> 32) & Integer.MAX_VALUE;
    }

    public static int getPackedPositionChild(long packed) {
        return packed < 0 ? (int) packed : -1;
    }
}
