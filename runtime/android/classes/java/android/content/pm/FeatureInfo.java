package android.content.pm;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.app.Structs;

public class FeatureInfo implements Parcelable {
    public static final int FLAG_REQUIRED = 1;
    public static final Creator<FeatureInfo> CREATOR = Structs.creator(FeatureInfo.class);

    public String name;
    public int version;
    public int reqGlEsVersion;
    public int flags;

    public FeatureInfo() {}

    public FeatureInfo(FeatureInfo other) {
        Structs.copy(FeatureInfo.class, other, this);
    }

    public String getGlEsVersion() {
        return (reqGlEsVersion >> 16) + "." + (reqGlEsVersion & 0xffff);
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {
        Structs.write(this, parcel);
    }
}
