package android.app;

import android.content.Context;
import android.graphics.Rect;
import android.os.Bundle;

/** How an activity is to appear, as the bundle that would be passed with its intent. */
public class ActivityOptions {
    private static final int CUSTOM_ANIMATION = 1, LAUNCH_TASK_BEHIND = 7;

    private final Bundle options = new Bundle();

    private ActivityOptions() {}

    public static ActivityOptions makeBasic() {
        return new ActivityOptions();
    }

    public static ActivityOptions makeCustomAnimation(Context context, int enter, int exit) {
        ActivityOptions made = new ActivityOptions();
        made.options.putString("android:activity.packageName", context.getPackageName());
        made.options.putInt("android:activity.animType", CUSTOM_ANIMATION);
        made.options.putInt("android:activity.animEnterRes", enter);
        made.options.putInt("android:activity.animExitRes", exit);
        return made;
    }

    public static ActivityOptions makeTaskLaunchBehind() {
        ActivityOptions made = new ActivityOptions();
        made.options.putInt("android:activity.animType", LAUNCH_TASK_BEHIND);
        return made;
    }

    public ActivityOptions setLaunchBounds(Rect bounds) {
        options.putParcelable("android:activity.launchBounds", bounds == null ? null : new Rect(bounds));
        return this;
    }

    public Rect getLaunchBounds() {
        return options.getParcelable("android:activity.launchBounds");
    }

    public Bundle toBundle() {
        return new Bundle(options);
    }
}
