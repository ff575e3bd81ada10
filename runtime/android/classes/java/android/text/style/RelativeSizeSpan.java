package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class RelativeSizeSpan extends MetricAffectingSpan implements ParcelableSpan {
    private final float proportion;

    public RelativeSizeSpan(float proportion) {
        this.proportion = proportion;
    }

    public RelativeSizeSpan(Parcel in) {
        this(in.readFloat());
    }

    public float getSizeChange() {
        return proportion;
    }

    @Override
    public int getSpanTypeId() {
        return 3;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeFloat(proportion);
    }

    @Override
    public String toString() {
        return "RelativeSizeSpan{proportion=" + proportion + "}";
    }
}
