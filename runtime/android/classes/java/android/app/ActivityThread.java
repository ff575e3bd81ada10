package android.app;

import android.content.ContentProvider;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.content.pm.IPackageManager;
import android.content.pm.ProviderInfo;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import android.os.Process;
import android.util.ArrayMap;
import dalvik.run.app.AppManifest;
import dalvik.run.app.InstalledApp;
import dalvik.run.app.PackageService;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * The app's process. It starts the app when that is first asked for: the {@code Application} is made and attached, its
 * providers are created, and then it is. Packers reach in by reflection, so the private members have Android's names.
 */
public final class ActivityThread {
    /** How long a thread waits for another to attach the application. That one may be waiting for it. */
    private static final long PATIENCE_MILLIS = 3000;

    private static volatile IPackageManager sPackageManager = IPackageManager.Stub.CONNECTION;
    private static ActivityThread sCurrentActivityThread = new ActivityThread();

    Application mInitialApplication;
    final ArrayList<Application> mAllApplications = new ArrayList<>();
    final ArrayMap<String, WeakReference<LoadedApk>> mPackages = new ArrayMap<>();
    final ArrayMap<String, WeakReference<LoadedApk>> mResourcePackages = new ArrayMap<>();
    final ArrayMap<String, ProviderClientRecord> mProviderMap = new ArrayMap<>();
    /** Always empty, since there is no screen. */
    final ArrayMap<IBinder, Object> mActivities = new ArrayMap<>();
    AppBindData mBoundApplication;
    Instrumentation mInstrumentation = new Instrumentation();
    Handler mH;

    private final LoadedApk apk = new LoadedApk(this);
    private final ContextImpl context = ContextImpl.createAppContext(this, apk);
    private final CountDownLatch attached = new CountDownLatch(1);
    private volatile Thread starter;

    static final class AppBindData {
        LoadedApk info;
        String processName;
        ApplicationInfo appInfo;
        List<ProviderInfo> providers = new ArrayList<>();
    }

    static final class ProviderClientRecord {
        String[] mNames;
        ContentProvider mLocalProvider;
    }

    public static ActivityThread currentActivityThread() {
        sCurrentActivityThread.start();
        return sCurrentActivityThread;
    }

    public static Application currentApplication() {
        return currentActivityThread().mInitialApplication;
    }

    public static String currentPackageName() {
        return AppManifest.packageName();
    }

    public static String currentOpPackageName() {
        return currentPackageName();
    }

    public static String currentProcessName() {
        return InstalledApp.get().application.processName;
    }

    public static IPackageManager getPackageManager() {
        return sPackageManager;
    }

    /** A context that does not start the app until it must. Not in Android's API. */
    public static Context appContext() {
        return sCurrentActivityThread.context;
    }

    /** A base for a component of the started app. Not in Android's API. */
    public static Context contextFor(Context component) {
        ContextImpl base = ContextImpl.createAppContext(currentActivityThread(), sCurrentActivityThread.apk);
        base.setOuterContext(component);
        return base;
    }

    public Application getApplication() {
        return mInitialApplication;
    }

    public String getProcessName() {
        return currentProcessName();
    }

    public Instrumentation getInstrumentation() {
        return mInstrumentation;
    }

    public Looper getLooper() {
        return Looper.getMainLooper();
    }

    public Handler getHandler() {
        return mH;
    }

    /** On a device this is the context of the package {@code android}. Apps use it for what any context can do. */
    public ContextImpl getSystemContext() {
        return ContextImpl.createAppContext(this, apk);
    }

    public LoadedApk peekPackageInfo(String packageName, boolean includeCode) {
        WeakReference<LoadedApk> found = mPackages.get(packageName);
        return found == null ? null : found.get();
    }

    /** Starts the app, unless that has begun. */
    void start() {
        if (starter == null && launch() || attached.getCount() == 0) {
            return;
        }
        if (!isLaunching()) {
            settleForPlainApplication();
        } else if (starter != Thread.currentThread()) {
            try {
                attached.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException interruption) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A call that runs out of time is unwound with no handler run, so only the stack can tell. */
    private boolean isLaunching() {
        return Arrays.stream(starter.getStackTrace()).anyMatch(frame ->
                frame.getClassName().equals(ActivityThread.class.getName()) && frame.getMethodName().equals("launch"));
    }

    private synchronized void settleForPlainApplication() {
        if (attached.getCount() > 0) {
            report("it was stopped before its application was attached");
            mInitialApplication = apk.makeApplication(true, null);
            attached.countDown();
        }
    }

    /** A manifest that cannot be read fails each attempt, since nothing has begun then. */
    private synchronized boolean claimStart() {
        if (starter != null) {
            return false;
        }
        AppBindData data = new AppBindData();
        data.info = apk;
        if (AppManifest.isPresent()) {
            data.appInfo = new ApplicationInfo(apk.getApplicationInfo());
            data.processName = data.appInfo.processName;
            data.providers = context.getPackageManager().queryContentProviders(data.processName, Process.myUid(), 0);
            mPackages.put(apk.getPackageName(), new WeakReference<>(apk));
            System.setProperty("java.io.tmpdir", context.getCacheDir().getPath());
        }
        mBoundApplication = data;
        mH = new Handler(getLooper());
        starter = Thread.currentThread();
        return true;
    }

    /** False if another thread has got there first. */
    private boolean launch() {
        if (!claimStart()) {
            return false;
        }
        mInitialApplication = apk.makeApplication(false, null);
        attached.countDown();
        Application application = mInitialApplication;
        installContentProviders(application, mBoundApplication.providers);
        survive(application.getClass().getName() + ".onCreate",
                () -> mInstrumentation.callApplicationOnCreate(application));
        return true;
    }

    interface Step {
        void run() throws ReflectiveOperationException;
    }

    /**
     * A device would end the app. Here a step may well fail for want of a screen, a network or a native library, and
     * the method that the user is after may not need it.
     */
    static void survive(String what, Step step) {
        try {
            step.run();
        } catch (Exception | LinkageError failure) {
            Throwable root = failure instanceof ExceptionInInitializerError && failure.getCause() != null
                    ? failure.getCause() : failure;
            report(what + " threw " + root);
        }
    }

    private static void report(String shortfall) {
        System.err.println("dalvik-run: the app has started only in part: " + shortfall);
    }

    private void installContentProviders(Context owner, List<ProviderInfo> providers) {
        for (ProviderInfo info : providers == null ? List.<ProviderInfo>of() : List.copyOf(providers)) {
            survive("the provider " + info.name, () -> installProvider(owner, info));
        }
    }

    private ContentProvider installProvider(Context owner, ProviderInfo info) throws ReflectiveOperationException {
        String[] names = info.authority.split(";");
        ContentProvider present = installedProvider(names[0]);
        if (present != null) {
            return present;
        }
        ProviderClientRecord record = new ProviderClientRecord();
        record.mNames = names;
        record.mLocalProvider = apk.getAppFactory().instantiateProvider(owner.getClassLoader(), info.name);
        // First, since a provider may well ask for itself while it is created.
        synchronized (mProviderMap) {
            Arrays.stream(names).forEach(name -> mProviderMap.put(name, record));
        }
        record.mLocalProvider.attachInfo(owner, info);
        return record.mLocalProvider;
    }

    private ContentProvider installedProvider(String authority) {
        synchronized (mProviderMap) {
            ProviderClientRecord record = mProviderMap.get(authority);
            return record == null ? null : record.mLocalProvider;
        }
    }

    /** One of the app's, or null. Those meant for its other processes run in this one. Not in Android's API. */
    public static ContentProvider providerFor(String authority) {
        ProviderInfo info = AppManifest.isPresent()
                ? PackageService.INSTANCE.resolveContentProvider(authority, 0, 0) : null;
        if (info == null) {
            return null;
        }
        ActivityThread thread = currentActivityThread();
        try {
            return thread.installProvider(Objects.requireNonNullElse(thread.mInitialApplication, thread.context), info);
        } catch (ReflectiveOperationException cause) {
            throw new RuntimeException("Unable to get provider " + info.name + ": " + cause, cause);
        }
    }

    /** Not in Android's API. */
    public static AppComponentFactory componentFactory() {
        return currentActivityThread().apk.getAppFactory();
    }
}
