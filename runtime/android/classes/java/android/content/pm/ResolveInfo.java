package android.content.pm;

import android.content.IntentFilter;
import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.app.Structs;

/** A component that takes an intent. One of the three infos is set. */
public class ResolveInfo implements Parcelable {
    public static final Creator<ResolveInfo> CREATOR = Structs.creator(ResolveInfo.class);

    public ActivityInfo activityInfo;
    public ServiceInfo serviceInfo;
    public ProviderInfo providerInfo;
    public IntentFilter filter;
    public int priority;
    public int preferredOrder;
    public int match;
    public int specificIndex = -1;
    public boolean isDefault;

    public ResolveInfo() {}

    public ResolveInfo(ResolveInfo other) {
        Structs.copy(ResolveInfo.class, other, this);
    }

    public ComponentInfo getComponentInfo() {
        return activityInfo != null ? activityInfo : serviceInfo != null ? serviceInfo : providerInfo;
    }

    public CharSequence loadLabel(PackageManager packages) {
        return getComponentInfo().loadLabel(packages);
    }

    public final int getIconResource() {
        return getComponentInfo().getIconResource();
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
        return "ResolveInfo{" + Integer.toHexString(System.identityHashCode(this)) + " "
                + getComponentInfo().getComponentName().flattenToShortString() + " m=0x" + Integer.toHexString(match)
                + "}";
    }
}
