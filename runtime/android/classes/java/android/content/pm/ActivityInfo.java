package android.content.pm;

import android.os.Parcelable;
import dalvik.run.app.Structs;

/** An activity or a receiver. */
public class ActivityInfo extends ComponentInfo implements Parcelable {
    public static final Creator<ActivityInfo> CREATOR = Structs.creator(ActivityInfo.class);

    public String permission;
    public String taskAffinity;
    public String targetActivity;
    public String parentActivityName;
    public int theme;
    public int launchMode;
    public int screenOrientation = -1;
    public int configChanges;
    public int softInputMode;

    public ActivityInfo() {}

    public ActivityInfo(ActivityInfo other) {
        Structs.copy(ActivityInfo.class, other, this);
    }

    public final int getThemeResource() {
        return theme != 0 ? theme : applicationInfo.theme;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public String toString() {
        return describe("ActivityInfo", name);
    }
}
