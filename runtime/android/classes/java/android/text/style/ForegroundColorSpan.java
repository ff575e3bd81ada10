package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class ForegroundColorSpan extends CharacterStyle implements UpdateAppearance, ParcelableSpan {
    private final int color;

    public ForegroundColorSpan(int color) {
        this.color = color;
    }

    public ForegroundColorSpan(Parcel in) {
        this(in.readInt());
    }

    public int getForegroundColor() {
        return color;
    }

    @Override
    public int getSpanTypeId() {
        return 2;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(color);
    }

    @Override
    public String toString() {
        return String.format("ForegroundColorSpan{color=#%08X}", color);
    }
}
