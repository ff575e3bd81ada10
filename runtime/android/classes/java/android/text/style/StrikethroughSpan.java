package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class StrikethroughSpan extends CharacterStyle implements UpdateAppearance, ParcelableSpan {
    public StrikethroughSpan() {}

    public StrikethroughSpan(Parcel in) {}

    @Override
    public int getSpanTypeId() {
        return 5;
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
        return "StrikethroughSpan{}";
    }
}
