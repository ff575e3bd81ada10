package android.view;

import android.content.ComponentName;
import android.content.Context;
import android.content.ContextWrapper;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.content.res.Resources;
import dalvik.run.app.AppManifest;
import dalvik.run.app.PackageService;

/** A context with a theme of its own, and perhaps a configuration. */
public class ContextThemeWrapper extends ContextWrapper {
    private int mThemeResource;
    private Resources.Theme mTheme;
    private Configuration mOverrideConfiguration;
    private Resources mResources;

    public ContextThemeWrapper() {}

    public ContextThemeWrapper(Context base, int style) {
        super(base);
        mThemeResource = style;
    }

    public ContextThemeWrapper(Context base, Resources.Theme theme) {
        super(base);
        mTheme = theme;
    }

    public void applyOverrideConfiguration(Configuration overrides) {
        if (mResources != null) {
            throw new IllegalStateException("getResources() or getAssets() has already been called");
        }
        if (mOverrideConfiguration != null) {
            throw new IllegalStateException("Override configuration has already been set");
        }
        mOverrideConfiguration = new Configuration(overrides);
    }

    @Override
    public Resources getResources() {
        if (mResources == null) {
            mResources = mOverrideConfiguration == null
                    ? super.getResources() : createConfigurationContext(mOverrideConfiguration).getResources();
        }
        return mResources;
    }

    @Override
    public void setTheme(int style) {
        if (mThemeResource != style) {
            mThemeResource = style;
            applyTheme();
        }
    }

    public void setTheme(Resources.Theme theme) {
        mTheme = theme;
    }

    public int getThemeResId() {
        return mThemeResource;
    }

    @Override
    public Resources.Theme getTheme() {
        if (mTheme == null) {
            mThemeResource = mThemeResource != 0 ? mThemeResource : declaredTheme();
            applyTheme();
        }
        return mTheme;
    }

    /** What the system would have set, if this is an activity of the manifest. */
    private int declaredTheme() {
        ActivityInfo info = AppManifest.isPresent()
                ? PackageService.INSTANCE.getActivityInfo(new ComponentName(this, getClass()), 0, 0) : null;
        return info == null ? 0 : info.getThemeResource();
    }

    protected void onApplyThemeResource(Resources.Theme theme, int style, boolean isFirst) {
        theme.applyStyle(style, true);
    }

    private void applyTheme() {
        boolean isFirst = mTheme == null;
        if (isFirst) {
            mTheme = getResources().newTheme();
            mTheme.setTo(super.getTheme());
        }
        onApplyThemeResource(mTheme, mThemeResource, isFirst);
    }
}
