package android.app;

import android.content.ComponentCallbacks;
import android.content.ComponentCallbacks2;
import android.content.Context;
import android.content.ContextWrapper;
import android.content.res.Configuration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Its hooks are empty on Android too. With no screen no activity starts, so nothing calls the callbacks. */
public class Application extends ContextWrapper implements ComponentCallbacks2 {
    public LoadedApk mLoadedApk;

    private final List<ComponentCallbacks> mComponentCallbacks = new CopyOnWriteArrayList<>();
    private final ArrayList<ActivityLifecycleCallbacks> mActivityLifecycleCallbacks = new ArrayList<>();

    public interface ActivityLifecycleCallbacks {}

    public static String getProcessName() {
        return ActivityThread.currentProcessName();
    }

    final void attach(Context base) {
        attachBaseContext(base);
        while (base instanceof ContextWrapper wrapper) {
            base = wrapper.getBaseContext();
        }
        mLoadedApk = ((ContextImpl) base).mPackageInfo;
    }

    public void onCreate() {}

    public void onTerminate() {}

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        mComponentCallbacks.forEach(callbacks -> callbacks.onConfigurationChanged(configuration));
    }

    @Override
    public void onLowMemory() {
        mComponentCallbacks.forEach(ComponentCallbacks::onLowMemory);
    }

    @Override
    public void onTrimMemory(int level) {
        for (ComponentCallbacks callbacks : mComponentCallbacks) {
            if (callbacks instanceof ComponentCallbacks2 trimming) {
                trimming.onTrimMemory(level);
            }
        }
    }

    @Override
    public void registerComponentCallbacks(ComponentCallbacks callbacks) {
        mComponentCallbacks.add(callbacks);
    }

    @Override
    public void unregisterComponentCallbacks(ComponentCallbacks callbacks) {
        mComponentCallbacks.remove(callbacks);
    }

    public void registerActivityLifecycleCallbacks(ActivityLifecycleCallbacks callbacks) {
        synchronized (mActivityLifecycleCallbacks) {
            mActivityLifecycleCallbacks.add(callbacks);
        }
    }

    public void unregisterActivityLifecycleCallbacks(ActivityLifecycleCallbacks callbacks) {
        synchronized (mActivityLifecycleCallbacks) {
            mActivityLifecycleCallbacks.remove(callbacks);
        }
    }
}
