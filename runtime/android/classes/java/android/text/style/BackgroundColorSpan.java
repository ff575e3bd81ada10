package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class BackgroundColorSpan extends CharacterStyle implements UpdateAppearance, ParcelableSpan {
    private final int color;

    public BackgroundColorSpan(int color) {
        this.color = color;
    }

    public BackgroundColorSpan(Parcel in) {
        this(in.readInt());
    }

    public int getBackgroundColor() {
        return color;
    }

    @Override
    public int getSpanTypeId() {
        return 12;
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
        return String.format("BackgroundColorSpan{color=#%08X}", color);
    }
}
