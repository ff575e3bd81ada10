package android.text;

import android.os.Parcelable;

public interface ParcelableSpan extends Parcelable {
    int getSpanTypeId();
}
