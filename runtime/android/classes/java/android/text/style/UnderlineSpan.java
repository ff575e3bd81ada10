package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class UnderlineSpan extends CharacterStyle implements UpdateAppearance, ParcelableSpan {
    public UnderlineSpan() {}

    public UnderlineSpan(Parcel in) {}

    @Override
    public int getSpanTypeId() {
        return 6;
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
        return "UnderlineSpan{}";
    }
}
