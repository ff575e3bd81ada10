package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class StyleSpan extends MetricAffectingSpan implements ParcelableSpan {
    private final int style;
    private final int weightAdjustment;

    public StyleSpan(int style, int weightAdjustment) {
        this.style = style;
        this.weightAdjustment = weightAdjustment;
    }

    public StyleSpan(Parcel in) {
        this(in.readInt(), in.readInt());
    }

    public StyleSpan(int style) {
        this(style, Integer.MAX_VALUE);
    }

    public int getStyle() {
        return style;
    }

    public int getFontWeightAdjustment() {
        return weightAdjustment;
    }

    @Override
    public int getSpanTypeId() {
        return 7;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(style);
        out.writeInt(weightAdjustment);
    }

    @Override
    public String toString() {
        return "StyleSpan{style=" + style + ", fontWeightAdjustment=" + weightAdjustment + "}";
    }
}
