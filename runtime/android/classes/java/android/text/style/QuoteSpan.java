package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class QuoteSpan implements LeadingMarginSpan, ParcelableSpan {
    private final int color;
    private final int stripeWidth;
    private final int gapWidth;

    public QuoteSpan(int color, int stripeWidth, int gapWidth) {
        this.color = color;
        this.stripeWidth = stripeWidth;
        this.gapWidth = gapWidth;
    }

    public QuoteSpan(Parcel in) {
        this(in.readInt(), in.readInt(), in.readInt());
    }

    public QuoteSpan() {
        this(0xff0000ff);
    }

    public QuoteSpan(int color) {
        this(color, 2, 2);
    }

    @Override
    public int getLeadingMargin(boolean isFirstLine) {
        return stripeWidth + gapWidth;
    }

    public int getColor() {
        return color;
    }

    public int getStripeWidth() {
        return stripeWidth;
    }

    public int getGapWidth() {
        return gapWidth;
    }

    @Override
    public int getSpanTypeId() {
        return 9;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(color);
        out.writeInt(stripeWidth);
        out.writeInt(gapWidth);
    }

    @Override
    public String toString() {
        return String.format("QuoteSpan{color=#%08X, stripeWidth=%s, gapWidth=%s}", color, stripeWidth, gapWidth);
    }
}
