package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class BulletSpan implements LeadingMarginSpan, ParcelableSpan {
    public static final int STANDARD_GAP_WIDTH = 2;

    private static final int STANDARD_RADIUS = 4;

    private final int gapWidth;
    private final boolean hasColor;
    private final int color;
    private final int radius;

    public BulletSpan() {
        this(STANDARD_GAP_WIDTH);
    }

    public BulletSpan(int gapWidth) {
        this(gapWidth, false, 0, STANDARD_RADIUS);
    }

    public BulletSpan(int gapWidth, int color) {
        this(gapWidth, color, STANDARD_RADIUS);
    }

    public BulletSpan(int gapWidth, int color, int radius) {
        this(gapWidth, true, color, radius);
    }

    public BulletSpan(Parcel in) {
        this(in.readInt(), in.readBoolean(), in.readInt(), in.readInt());
    }

    private BulletSpan(int gapWidth, boolean hasColor, int color, int radius) {
        this.gapWidth = gapWidth;
        this.hasColor = hasColor;
        this.color = color;
        this.radius = radius;
    }

    public int getGapWidth() {
        return gapWidth;
    }

    public int getColor() {
        return color;
    }

    public int getBulletRadius() {
        return radius;
    }

    @Override
    public int getLeadingMargin(boolean isFirstLine) {
        return 2 * radius + gapWidth;
    }

    @Override
    public int getSpanTypeId() {
        return 8;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(gapWidth);
        out.writeBoolean(hasColor);
        out.writeInt(color);
        out.writeInt(radius);
    }

    @Override
    public String toString() {
        return "BulletSpan{gapWidth=" + gapWidth + ", bulletRadius=" + radius + String.format(", color=%08X}", color);
    }
}
