package android.app;

import android.content.pm.ApplicationInfo;
import android.content.res.AssetManager;
import android.content.res.Resources;
import dalvik.run.Apk;
import dalvik.run.ApplicationLoader;
import dalvik.run.app.AppManifest;
import dalvik.run.app.PackageService;
import dalvik.run.res.Archive;

/** The app's code and resources. Packers replace its loader and its application, by these private names. */
public final class LoadedApk {
    private final ActivityThread mActivityThread;
    private ClassLoader mClassLoader = ApplicationLoader.get();
    private Application mApplication;
    private ApplicationInfo mApplicationInfo;
    private AppComponentFactory mAppComponentFactory;
    private Resources mResources;
    private String mPackageName;
    private String mAppDir = Apk.path();
    private String mResDir = mAppDir;

    LoadedApk(ActivityThread thread) {
        mActivityThread = thread;
    }

    public String getPackageName() {
        if (mPackageName == null) {
            mPackageName = AppManifest.packageName();
        }
        return mPackageName;
    }

    public synchronized ApplicationInfo getApplicationInfo() {
        if (mApplicationInfo == null) {
            mApplicationInfo = PackageService.INSTANCE.getApplicationInfo(AppManifest.packageName(), 0, 0);
        }
        return mApplicationInfo;
    }

    public synchronized Resources getResources() {
        if (mResources == null) {
            mResources = new Resources(new AssetManager(Archive.ofApp()), null, null);
        }
        return mResources;
    }

    public AssetManager getAssets() {
        return getResources().getAssets();
    }

    public ClassLoader getClassLoader() {
        return mClassLoader;
    }

    public String getAppDir() {
        return mAppDir;
    }

    public String getResDir() {
        return mResDir;
    }

    Application getApplication() {
        return mApplication;
    }

    /** The manifest's factory may choose another loader for the whole app. */
    public AppComponentFactory getAppFactory() {
        if (mAppComponentFactory == null) {
            mAppComponentFactory = new AppComponentFactory();
            String name = AppManifest.isPresent() ? getApplicationInfo().appComponentFactory : null;
            if (name != null) {
                ActivityThread.survive("the component factory " + name, () -> adoptFactory(name));
            }
        }
        return mAppComponentFactory;
    }

    private void adoptFactory(String name) throws ReflectiveOperationException {
        try {
            mAppComponentFactory = AppComponentFactory.instantiate(mClassLoader, name, AppComponentFactory.class);
        } catch (ClassNotFoundException shrunkAway) {
            // Android too goes on with its own.
            return;
        }
        mClassLoader =
                mAppComponentFactory.instantiateClassLoader(mClassLoader, new ApplicationInfo(getApplicationInfo()));
    }

    /** If the app's class cannot be made, a plain {@code Application} takes its place. */
    public Application makeApplication(boolean forceDefaultClass, Instrumentation instrumentation) {
        if (mApplication != null) {
            return mApplication;
        }
        String name = forceDefaultClass || !AppManifest.isPresent() ? null : getApplicationInfo().className;
        AppComponentFactory factory = getAppFactory();
        Application[] made = {new Application()};
        if (name != null) {
            ActivityThread.survive(
                    "making " + name, () -> made[0] = factory.instantiateApplication(mClassLoader, name));
        }
        Application application = made[0];
        ContextImpl base = ContextImpl.createAppContext(mActivityThread, this);
        ActivityThread.survive(application.getClass().getName() + ".attachBaseContext", () -> application.attach(base));
        base.setOuterContext(application);
        mActivityThread.mAllApplications.add(application);
        mApplication = application;
        if (instrumentation != null) {
            instrumentation.callApplicationOnCreate(application);
        }
        return application;
    }

    public Application makeApplicationInner(boolean forceDefaultClass, Instrumentation instrumentation) {
        return makeApplication(forceDefaultClass, instrumentation);
    }
}
