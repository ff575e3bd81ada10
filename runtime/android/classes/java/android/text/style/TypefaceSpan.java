package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class TypefaceSpan extends MetricAffectingSpan implements ParcelableSpan {
    private final String family;

    public TypefaceSpan(String family) {
        this.family = family;
    }

    public TypefaceSpan(Parcel in) {
        this(in.readString());
        in.readLong();
    }

    public String getFamily() {
        return family;
    }

    @Override
    public int getSpanTypeId() {
        return 13;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeString(family);
        out.writeLong(0);
    }

    @Override
    public String toString() {
        return "TypefaceSpan{family='" + family + "', typeface=null}";
    }
}
