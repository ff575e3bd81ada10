package android.view;

import java.util.List;

/** A member of {@code View}: a size, with its mode in the top two bits. */
public class View$MeasureSpec {
    public static final int UNSPECIFIED = 0;
    public static final int EXACTLY = 1 << 30;
    public static final int AT_MOST = 2 << 30;

    public static int makeMeasureSpec(int size, int mode) {
        return getSize(size) | getMode(mode);
    }

    public static int getMode(int spec) {
        return spec & (EXACTLY | AT_MOST);
    }

    public static int getSize(int spec) {
        return spec - getMode(spec);
    }

    public static String toString(int spec) {
        String mode = List.of("UNSPECIFIED", "EXACTLY", "AT_MOST", Integer.toString(getMode(spec))).get(spec >>> 30);
        return "MeasureSpec: " + mode + " " + getSize(spec);
    }
}
