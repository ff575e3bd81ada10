package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class AbsoluteSizeSpan extends MetricAffectingSpan implements ParcelableSpan {
    private final int size;
    private final boolean isDip;

    public AbsoluteSizeSpan(int size, boolean isDip) {
        this.size = size;
        this.isDip = isDip;
    }

    public AbsoluteSizeSpan(Parcel in) {
        this(in.readInt(), in.readBoolean());
    }

    public AbsoluteSizeSpan(int size) {
        this(size, false);
    }

    public int getSize() {
        return size;
    }

    public boolean getDip() {
        return isDip;
    }

    @Override
    public int getSpanTypeId() {
        return 16;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(size);
        out.writeBoolean(isDip);
    }

    @Override
    public String toString() {
        return "AbsoluteSizeSpan{size=" + size + ", isDip=" + isDip + "}";
    }
}
