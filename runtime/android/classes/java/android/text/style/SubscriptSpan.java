package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class SubscriptSpan extends MetricAffectingSpan implements ParcelableSpan {
    public SubscriptSpan() {}

    public SubscriptSpan(Parcel in) {}

    @Override
    public int getSpanTypeId() {
        return 15;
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
        return "SubscriptSpan{}";
    }
}
