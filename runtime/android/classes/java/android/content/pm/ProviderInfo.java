package android.content.pm;

import android.os.Parcelable;
import dalvik.run.app.Structs;

public final class ProviderInfo extends ComponentInfo implements Parcelable {
    public static final Creator<ProviderInfo> CREATOR = Structs.creator(ProviderInfo.class);

    /** Semicolons part several. */
    public String authority;
    public String readPermission;
    public String writePermission;
    public boolean grantUriPermissions;
    public boolean multiprocess;
    public int initOrder;

    public ProviderInfo() {}

    public ProviderInfo(ProviderInfo other) {
        Structs.copy(ProviderInfo.class, other, this);
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public String toString() {
        return "ContentProviderInfo{name=" + authority + " className=" + name + "}";
    }
}
