package android.content.pm;

import android.os.Parcelable;
import dalvik.run.app.Structs;

public class PermissionInfo extends PackageItemInfo implements Parcelable {
    public static final int PROTECTION_NORMAL = 0, PROTECTION_DANGEROUS = 1, PROTECTION_MASK_BASE = 0xf;
    public static final Creator<PermissionInfo> CREATOR = Structs.creator(PermissionInfo.class);

    public int protectionLevel;
    public String group;
    public int descriptionRes;

    public PermissionInfo() {}

    public PermissionInfo(PermissionInfo other) {
        Structs.copy(PermissionInfo.class, other, this);
    }

    public int getProtection() {
        return protectionLevel & PROTECTION_MASK_BASE;
    }

    public int getProtectionFlags() {
        return protectionLevel & ~PROTECTION_MASK_BASE;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public String toString() {
        return describe("PermissionInfo", name);
    }
}
