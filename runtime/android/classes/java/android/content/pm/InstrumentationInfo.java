package android.content.pm;

import android.os.Parcelable;
import dalvik.run.app.Structs;

public class InstrumentationInfo extends PackageItemInfo implements Parcelable {
    public static final Creator<InstrumentationInfo> CREATOR = Structs.creator(InstrumentationInfo.class);

    public String targetPackage;
    public String targetProcesses;
    public String sourceDir;
    public String publicSourceDir;
    public String dataDir;

    public InstrumentationInfo() {}

    public InstrumentationInfo(InstrumentationInfo other) {
        Structs.copy(InstrumentationInfo.class, other, this);
    }

    @Override
    public int describeContents() {
        return 0;
    }
}
