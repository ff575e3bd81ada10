package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class ScaleXSpan extends MetricAffectingSpan implements ParcelableSpan {
    private final float proportion;

    public ScaleXSpan(float proportion) {
        this.proportion = proportion;
    }

    public ScaleXSpan(Parcel in) {
        this(in.readFloat());
    }

    public float getScaleX() {
        return proportion;
    }

    @Override
    public int getSpanTypeId() {
        return 4;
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
        return "ScaleXSpan{scaleX=" + proportion + "}";
    }
}
