package android.content.pm;

import android.content.ComponentName;

public class ComponentInfo extends PackageItemInfo {
    public ApplicationInfo applicationInfo;
    public String processName;
    public String splitName;
    public int descriptionRes;
    public boolean enabled = true;
    public boolean exported;
    public boolean directBootAware;

    @Override
    public CharSequence loadLabel(PackageManager packages) {
        CharSequence own = ownLabel(packages);
        own = own != null ? own : applicationInfo.ownLabel(packages);
        return own != null ? own : name;
    }

    public boolean isEnabled() {
        return enabled && applicationInfo.enabled;
    }

    public final int getIconResource() {
        return icon != 0 ? icon : applicationInfo.icon;
    }

    public final int getLogoResource() {
        return logo != 0 ? logo : applicationInfo.logo;
    }

    public ComponentName getComponentName() {
        return new ComponentName(packageName, name);
    }
}
