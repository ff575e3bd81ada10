package android.text.style;

import android.os.Parcel;
import android.text.ParcelableSpan;

public class URLSpan extends ClickableSpan implements ParcelableSpan {
    private final String url;

    public URLSpan(String url) {
        this.url = url;
    }

    public URLSpan(Parcel in) {
        this(in.readString());
    }

    public String getURL() {
        return url;
    }

    @Override
    public int getSpanTypeId() {
        return 11;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeString(url);
    }

    @Override
    public String toString() {
        return "URLSpan{URL='" + url + "'}";
    }
}
