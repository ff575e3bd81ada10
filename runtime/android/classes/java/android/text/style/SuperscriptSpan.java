package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class SuperscriptSpan extends MetricAffectingSpan implements ParcelableSpan {
    public SuperscriptSpan() {}

    public SuperscriptSpan(Parcel in) {}

    @Override
    public int getSpanTypeId() {
        return 14;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    /** It has no values. */
    @Override
    public void writeToParcel(Parcel out, int flags) {}

    @Override
    public String toString() {
        return "SuperscriptSpan{}";
    }
}
