package android.content.pm;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.app.Structs;

/** Each array is null unless a flag of {@link PackageManager} asked for it, and the app has some. */
public class PackageInfo implements Parcelable {
    public static final int REQUESTED_PERMISSION_REQUIRED = 1, REQUESTED_PERMISSION_GRANTED = 2;

    /** Apps check its class's name, to learn if it has been replaced. */
    public static final Creator<PackageInfo> CREATOR = new Creator<>() {
        @Override
        public PackageInfo createFromParcel(Parcel parcel) {
            return Structs.creator(PackageInfo.class).createFromParcel(parcel);
        }

        @Override
        public PackageInfo[] newArray(int size) {
            return new PackageInfo[size];
        }
    };

    public String packageName;
    public String[] splitNames;
    public String versionName;
    public int versionCode;
    public int versionCodeMajor;
    public String sharedUserId;
    public int installLocation;
    public long firstInstallTime;
    public long lastUpdateTime;
    public ApplicationInfo applicationInfo;
    public ActivityInfo[] activities;
    public ActivityInfo[] receivers;
    public ServiceInfo[] services;
    public ProviderInfo[] providers;
    public InstrumentationInfo[] instrumentation;
    public PermissionInfo[] permissions;
    public String[] requestedPermissions;
    public int[] requestedPermissionsFlags;
    public FeatureInfo[] reqFeatures;
    public Signature[] signatures;
    public SigningInfo signingInfo;

    public long getLongVersionCode() {
        return (long) versionCodeMajor << 32 | Integer.toUnsignedLong(versionCode);
    }

    public void setLongVersionCode(long code) {
        versionCodeMajor = (int) (code >> 32);
        versionCode = (int) code;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {
        Structs.write(this, parcel);
    }

    @Override
    public String toString() {
        return "PackageInfo{" + Integer.toHexString(System.identityHashCode(this)) + " " + packageName + "}";
    }
}
