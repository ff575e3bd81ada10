package android.content.pm;

import android.os.Parcelable;
import dalvik.run.app.Structs;

public class ServiceInfo extends ComponentInfo implements Parcelable {
    public static final Creator<ServiceInfo> CREATOR = Structs.creator(ServiceInfo.class);

    public String permission;
    public int mForegroundServiceType;

    public ServiceInfo() {}

    public ServiceInfo(ServiceInfo other) {
        Structs.copy(ServiceInfo.class, other, this);
    }

    public int getForegroundServiceType() {
        return mForegroundServiceType;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public String toString() {
        return describe("ServiceInfo", name);
    }
}
