package android.view;

import android.content.Context;
import android.content.ContextWrapper;
import android.content.res.Configuration;
import android.content.res.Resources;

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
            applyTheme();
        }
        return mTheme;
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
